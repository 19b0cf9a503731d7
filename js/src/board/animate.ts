// How things move. Each motion resolves when it ends, and also when it is cancelled.

import type { Color, Space, Tilt } from "../protocol";
import type { Drawing } from "./draw";
import { CORNER_RADIUS, centreOf, HALF, PITCH, type Point, spaceAt, translate } from "./geometry";

const TURN_MS = 680;
const TURN_KEYFRAMES = 18;
/** The discs hang for a moment after the turn, so that the eye sees two separate things happen. */
const HANG_MS = 110;
const ONE_ROW_FALL_MS = 125;
const BOUNCE_MS = 130;
const SPEEDING_UP = "cubic-bezier(.33,0,.67,.33)";
const SLOWING_DOWN = "cubic-bezier(.33,.67,.67,1)";

export interface Drop {
  disc: SVGGElement;
  landed: Promise<unknown>;
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function dropDisc(drawing: Drawing, color: Color, space: Space): Drop {
  const disc = drawing.addFallingDisc(color, space);
  return { disc, landed: fall(disc, drawing.laneAbove(space), centreOf(space)) };
}

export function turnBoard(drawing: Drawing, tilt: Tilt): Promise<unknown> {
  const keyframes = Array.from({ length: TURN_KEYFRAMES + 1 }, (_, index) => {
    const angle = (index / TURN_KEYFRAMES) * (Math.PI / 2);
    // Shrink just enough that the corners stay inside the board's own box.
    const reach = (HALF - CORNER_RADIUS) * (Math.cos(angle) + Math.sin(angle)) + CORNER_RADIUS;
    return { transform: `rotate(${tilt === "L" ? -angle : angle}rad) scale(${HALF / reach})` };
  });
  const timing = { duration: TURN_MS, easing: "cubic-bezier(.5,0,.3,1)" };
  return Promise.all(drawing.rotors.map((rotor) => ended(rotor.animate(keyframes, timing))));
}

/** Lets every disc fall from where the turn left it. */
export function dropAllDiscs(
  discs: ReadonlyMap<string, SVGGElement>,
  tilt: Tilt,
  paths: string,
): Promise<unknown> {
  const falls = [];
  for (let index = 0; index < paths.length; index += 4) {
    const before = spaceAt(paths, index);
    const disc = discs.get(`${before}`);
    const [x, y] = centreOf(before);
    const turned: Point = tilt === "L" ? [y, -x] : [-y, x];
    if (disc) falls.push(fall(disc, turned, centreOf(spaceAt(paths, index + 2)), HANG_MS));
  }
  return Promise.all(falls);
}

export function cancelMotion(drawing: Drawing): void {
  for (const animation of drawing.element.getAnimations({ subtree: true })) animation.cancel();
}

function fall(disc: SVGGElement, from: Point, to: Point, delay = 0): Promise<unknown> {
  const rows = Math.abs(to[1] - from[1]) / PITCH;
  const fallMs = ONE_ROW_FALL_MS * Math.sqrt(rows);
  const duration = fallMs + BOUNCE_MS;
  const rebound: Point = [to[0], to[1] - 6 * Math.sqrt(rows)];
  disc.style.transform = translate(to);
  const keyframes = [
    { transform: translate(from), easing: SPEEDING_UP },
    { transform: translate(to), easing: SLOWING_DOWN, offset: fallMs / duration },
    { transform: translate(rebound), easing: SPEEDING_UP },
    { transform: translate(to) },
  ];
  return ended(disc.animate(keyframes, { duration, delay, fill: "backwards" }));
}

function ended(animation: Animation): Promise<unknown> {
  return animation.finished.catch(() => null);
}
