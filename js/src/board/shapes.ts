// The pieces that a board is drawn from. Discs and frame look the same after a quarter turn, so a
// tilt can end by swapping the turned board for an upright one.

import { svg } from "../dom";
import { icon } from "../icons";
import type { Color, LastMove, Line } from "../protocol";
import {
  allSpaces,
  CORNER_RADIUS,
  centreOf,
  frameTop,
  HALF,
  HOLE_RADIUS,
  type Point,
  spaceAt,
  translate,
} from "./geometry";

/** Coral has a ring and Gold a four-pointed star, so that colour is never the only difference. */
export function disc(color: Color, at: Point = [0, 0]): SVGGElement {
  const mark =
    color === "coral"
      ? svg("circle", { class: "t4-ring", r: 17 })
      : svg("path", { class: "t4-spark", d: "M0-25Q5-5 25 0Q5 5 0 25Q-5 5-25 0Q-5-5 0-25z" });
  const shape = svg(
    "g",
    { class: `t4-disc t4-${color}` },
    svg("circle", { class: "t4-disc-face", r: 39 }),
    mark,
  );
  shape.style.transform = translate(at);
  return shape;
}

/** A disc by itself, for use among text. */
export function discIcon(color: Color): SVGSVGElement {
  return svg(
    "svg",
    { class: "t4-disc-icon", viewBox: "-44 -44 88 88", "aria-hidden": "true" },
    disc(color),
  );
}

export function circlePath([x, y]: Point): string {
  const arc = `a${HOLE_RADIUS} ${HOLE_RADIUS} 0 1 0 `;
  return `M${x - HOLE_RADIUS} ${y}${arc}${2 * HOLE_RADIUS} 0${arc}${-2 * HOLE_RADIUS} 0z`;
}

export function holesPath(rowCount: number): string {
  return allSpaces(rowCount).map(centreOf).map(circlePath).join("");
}

export function outlinePath(rowCount: number): string {
  const r = CORNER_RADIUS;
  const top = frameTop(rowCount);
  const corner = (x: number, y: number) => `a${r} ${r} 0 0 1 ${x} ${y}`;
  return [
    `M${r - HALF} ${top}H${HALF - r}${corner(r, r)}`,
    `V${HALF - r}${corner(-r, r)}`,
    `H${r - HALF}${corner(-r, -r)}`,
    `V${top + r}${corner(r, -r)}z`,
  ].join("");
}

/** A glowing loop round the discs of a line. */
export function lineLoop([first, last]: Line, color: Color | null): SVGGElement {
  const [x, y] = centreOf(first);
  const [endX, endY] = centreOf(last);
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const r = HOLE_RADIUS + 7;
  const loop = {
    x: -r,
    y: -r,
    width: Math.hypot(endX - x, endY - y) + 2 * r,
    height: 2 * r,
    rx: r,
  };
  return svg(
    "g",
    { class: `t4-line t4-${color}`, transform: `translate(${x} ${y}) rotate(${degrees})` },
    svg("rect", { class: "t4-line-glow", ...loop }),
    svg("rect", loop),
  );
}

/** A ring round the disc just dropped, or a badge on the corner that a tilt turned towards. */
export function lastMoveMark({ move, by, paths }: LastMove): SVGElement {
  if (move !== "L" && move !== "R") {
    const [cx, cy] = centreOf(spaceAt(paths, 0));
    return svg("circle", { class: "t4-last", cx, cy, r: HOLE_RADIUS + 3 });
  }
  const corner = HALF - 24;
  const arrow = svg("g", { transform: "scale(1.4) translate(-12 -12)" }, ...icon(move).children);
  return svg(
    "g",
    {
      class: `t4-last-tilt t4-${by}`,
      transform: `translate(${move === "L" ? -corner : corner} ${-corner})`,
    },
    svg("circle", { r: 24 }),
    arrow,
  );
}
