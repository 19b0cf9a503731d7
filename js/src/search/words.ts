// Names for the moves and the players of a search.

import { COLOR_NAMES } from "../names";
import type { Color, TreeScript, Truth } from "../protocol";

export const RESULT_NAMES: Record<Truth["result"], string> = {
  coral: "Coral wins",
  gold: "Gold wins",
  draw: "Draw",
  unproved: "Not proved",
};

export function moveName(move: string): string {
  return move === "L" ? "Tilt left" : move === "R" ? "Tilt right" : `Column ${move}`;
}

export function turnAt({ turn }: TreeScript, depth: number): Color {
  return depth % 2 === 0 ? turn : turn === "coral" ? "gold" : "coral";
}

export function roleAt(script: TreeScript, depth: number): string {
  if (script.countsVisits) return COLOR_NAMES[turnAt(script, depth)];
  return depth % 2 === 0 ? "MAX" : "MIN";
}
