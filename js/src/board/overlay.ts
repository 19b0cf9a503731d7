// Marks and heat. Python has checked and scaled them: see `rules/pictures/overlay.py`.

import { svg } from "../dom";
import type { Color, MarkShape, Shade } from "../protocol";
import { centreOf, HOLE_RADIUS, type Point } from "./geometry";
import { circlePath, disc } from "./shapes";

const LABEL_ROOM = 96;

export function drawShape(shape: MarkShape): SVGGElement {
  const [from = [0, 0], to = from] = shape.spaces.map(centreOf);
  const element = svg("g", { class: `t4-shape t4-shape-${shape.kind}`, color: shape.color });
  let place = `translate(${from})`;
  if (shape.kind === "arrow") {
    place += ` rotate(${(Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI})`;
    place += ` translate(0 ${24 * (shape.place - (shape.count - 1) / 2)})`;
    element.append(arrow(from, to));
  } else if (shape.kind === "disc" || shape.kind === "label") {
    const width = LABEL_ROOM / shape.count;
    place += ` translate(${(shape.place + 0.5) * width - LABEL_ROOM / 2})`;
    place += ` scale(${Math.min(shape.kind === "disc" ? 0.55 : 1, width / LABEL_ROOM + 0.05)})`;
    element.append(...(shape.kind === "disc" ? [disc(shape.color as Color)] : label(shape)));
  } else {
    const r = Math.max(7, HOLE_RADIUS + 3 - 11 * shape.place);
    element.append(svg("circle", { r, pathLength: 100 }), svg("circle", { r, pathLength: 100 }));
  }
  element.setAttribute("transform", place);
  return element;
}

/** It points along the x axis. */
function arrow(from: Point, to: Point): SVGPathElement {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return svg("path", { d: `M0-7H${length - 38}V-22L${length} 0L${length - 38} 22V7H0z` });
}

function label({ text, ink }: MarkShape): SVGElement[] {
  const letters = [...text].length;
  const size = Math.min(46, (1.35 * LABEL_ROOM) / letters);
  const [width, height] = [Math.max(58, size * 0.68 * letters + 8), size + 12];
  const fit: Record<string, number | string> =
    letters > 2 ? { textLength: width - 14, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 10 }),
    svg("text", { fill: ink, "font-size": size, ...fit }, text),
  ];
}

/** A disc stays uncovered. */
export function drawShade({ space, color, strength }: Shade, isTaken: boolean): SVGPathElement {
  const [x, y] = centreOf(space);
  const square = `M${x - 35} ${y - 47}h70q12 0 12 12v70q0 12-12 12h-70q-12 0-12-12v-70q0-12 12-12z`;
  return svg("path", {
    class: "t4-shade",
    d: square + (isTaken ? circlePath([x, y]) : ""),
    fill: color,
    opacity: 0.85 * strength,
  });
}
