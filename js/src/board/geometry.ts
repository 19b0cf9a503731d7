// Where things are in the SVG. The origin is the middle of the 7x7 board, which a tilt turns about.

import type { Color, Line, Picture, Space } from "../protocol";

export const COLUMNS = 7;
export const PITCH = 100;
export const HOLE_RADIUS = 40;
export const CORNER_RADIUS = 40;
/** Half the width of the frame. */
export const HALF = (COLUMNS * PITCH) / 2 + 20;
/** How far the back of the frame shows below its front. */
export const DEPTH = 9;
/** The height of the lane above the frame, where a disc waits. */
export const LANE = 96;
/** The same for six rows as for seven, so that the page never shifts. */
export const VIEW_BOX = `${-HALF} ${-HALF - LANE} ${2 * HALF} ${2 * HALF + LANE + DEPTH}`;

export type Point = [x: number, y: number];

export function centreOf([column, row]: Space): Point {
  return [(column - 4) * PITCH, (4 - row) * PITCH];
}

export function frameTop(rowCount: number): number {
  return (COLUMNS - rowCount) * PITCH - HALF;
}

export function laneAbove(column: number, rowCount: number): Point {
  return [centreOf([column, 1])[0], frameTop(rowCount) - LANE / 2];
}

export function translate([x, y]: Point): string {
  return `translate(${x}px,${y}px)`;
}

/** Reads the two digits of a space from a step's `paths`. */
export function spaceAt(paths: string, index: number): Space {
  return [Number(paths[index]), Number(paths[index + 1])];
}

export function allSpaces(rowCount: number): Space[] {
  return Array.from({ length: COLUMNS * rowCount }, (_, index) => [
    Math.floor(index / rowCount) + 1,
    (index % rowCount) + 1,
  ]);
}

export function spacesAlong([[column, row], [lastColumn, lastRow]]: Line): Space[] {
  const across = lastColumn - column;
  const up = lastRow - row;
  return Array.from({ length: Math.max(Math.abs(across), Math.abs(up)) + 1 }, (_, step) => [
    column + step * Math.sign(across),
    row + step * Math.sign(up),
  ]);
}

export function colorAt({ rows }: Picture, [column, row]: Space): Color | null {
  const letter = rows[rows.length - row]?.[column - 1];
  return letter === "C" ? "coral" : letter === "G" ? "gold" : null;
}
