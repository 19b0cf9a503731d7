// The SVG of one board. It shows what it is told to, and can serve alone as a still picture.

import { svg } from "../dom";
import type { Color, LastMove, Overlay, Picture, Space } from "../protocol";
import { allSpaces, centreOf, colorAt, DEPTH, laneAbove, spacesAlong, VIEW_BOX } from "./geometry";
import { drawShade, drawShape } from "./overlay";
import { disc, holesPath, lastMoveMark, lineLoop, outlinePath } from "./shapes";

export class Drawing {
  readonly #back = svg("path", { class: "t4-frame-back" });
  readonly #front = svg("path", { class: "t4-frame" });
  readonly #rims = svg("path", { class: "t4-rims" });
  readonly #discs = svg("g", { class: "t4-discs" });
  readonly #falling = svg("g", { class: "t4-falling" });
  readonly #ghosts = svg("g", { class: "t4-ghosts" });
  readonly #marks = svg("g");
  readonly #shades = svg("g");
  readonly #shapes = svg("g");
  readonly #discAt = new Map<string, SVGGElement>();
  #rowCount = 0;
  #drawn = "";
  #overlaid = "";

  /** What a tilt turns. The back turns by itself so that the frame's depth stays at the bottom. */
  readonly rotors = [
    this.#back,
    svg(
      "g",
      { class: "t4-rotor" },
      this.#ghosts,
      this.#discs,
      this.#falling,
      this.#front,
      this.#rims,
      this.#shades,
      this.#marks,
      this.#shapes,
    ),
  ] as const;

  readonly element = svg(
    "svg",
    { class: "t4-drawing", viewBox: VIEW_BOX, role: "img" },
    svg("g", { transform: `translate(0 ${DEPTH})` }, this.rotors[0]),
    this.rotors[1],
  );

  draw(picture: Picture, last: LastMove | null = null): void {
    // Drawing the same again would restart the glow on every snapshot.
    const wanted = JSON.stringify([picture.rows, picture.lines, last]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#drawFrame(picture.rows.length);
    this.#drawDiscs(picture);
    this.#marks.replaceChildren(
      ...(last ? [lastMoveMark(last)] : []),
      ...picture.lines.map((line) => lineLoop(line, colorAt(picture, line[0]))),
    );
    this.element.setAttribute("aria-label", describe(picture));
  }

  /** Shows a disc waiting above a column, and faintly where it would land. */
  drawGhost(ghost: { color: Color; landing: Space } | null): void {
    this.#ghosts.replaceChildren();
    if (!ghost) return;
    const { color, landing } = ghost;
    this.#ghosts.append(disc(color, this.laneAbove(landing)), disc(color, centreOf(landing)));
  }

  drawOverlay(overlay: Overlay | null, picture: Picture): void {
    const wanted = JSON.stringify(overlay && [overlay, picture.rows]);
    if (wanted === this.#overlaid) return;
    this.#overlaid = wanted;
    const { shades = [], shapes = [] } = overlay ?? {};
    this.#shades.replaceChildren(
      ...shades.map((it) => drawShade(it, !!colorAt(picture, it.space))),
    );
    this.#shapes.replaceChildren(...shapes.map(drawShape));
  }

  /** Adds a disc that is not part of the picture. The caller removes it. */
  addFallingDisc(color: Color, space: Space): SVGGElement {
    return this.#falling.appendChild(disc(color, centreOf(space)));
  }

  /** Clears the marks and hands over the discs, keyed "column,row", until the next `draw`. */
  takeDiscs(): ReadonlyMap<string, SVGGElement> {
    this.#drawn = "";
    this.#marks.replaceChildren();
    return this.#discAt;
  }

  laneAbove([column]: Space) {
    return laneAbove(column, this.#rowCount);
  }

  #drawFrame(rowCount: number): void {
    if (rowCount === this.#rowCount) return;
    this.#rowCount = rowCount;
    const holes = holesPath(rowCount);
    this.#rims.setAttribute("d", holes);
    for (const side of [this.#back, this.#front]) {
      side.setAttribute("d", outlinePath(rowCount) + holes);
    }
  }

  #drawDiscs(picture: Picture): void {
    const inLine = new Set(picture.lines.flatMap(spacesAlong).map(String));
    this.#discAt.clear();
    for (const space of allSpaces(this.#rowCount)) {
      const color = colorAt(picture, space);
      if (!color) continue;
      const shape = disc(color, centreOf(space));
      shape.classList.toggle("t4-dimmed", inLine.size > 0 && !inLine.has(`${space}`));
      this.#discAt.set(`${space}`, shape);
    }
    this.#discs.replaceChildren(...this.#discAt.values());
  }
}

/** The discs of one column in words, from the floor up. */
export function describeColumn(picture: Picture, column: number): string {
  const colors = picture.rows.map((_, index) => colorAt(picture, [column, index + 1]));
  return colors.filter(Boolean).join(", ") || "empty";
}

function describe(picture: Picture): string {
  const columns = [...(picture.rows[0] ?? "")].map(
    (_, index) => `Column ${index + 1}: ${describeColumn(picture, index + 1)}.`,
  );
  return `The board, from the floor up. ${columns.join(" ")}`;
}
