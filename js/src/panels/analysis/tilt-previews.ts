// The board as each tilt would leave it, and the key to the threat overlay.

import { Drawing } from "../../board/draw";
import { HALF } from "../../board/geometry";
import { drawShape } from "../../board/overlay";
import { html, setText, svg } from "../../dom";
import type { Send } from "../../link";
import { Switch } from "../../parts/choices";
import type { AnalysisScreen, MarkShape, Tilt } from "../../protocol";

const EMPTY = { rows: Array<string>(7).fill("......."), lines: [] };

class SmallBoard {
  readonly #drawing = new Drawing();
  readonly #note = html("div");
  readonly element: HTMLElement;

  constructor(
    readonly tilt: Tilt,
    name: string,
  ) {
    this.#drawing.element.setAttribute("viewBox", `${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF + 9}`);
    this.element = html(
      "div",
      { class: "t4-small-board", role: "group", "aria-label": `After a ${name} tilt` },
      html("strong", {}, `Tilted ${name}`),
      this.#drawing.element,
      this.#note,
    );
  }

  update({ tilted, variant, board }: AnalysisScreen): void {
    const picture = tilted[this.tilt];
    this.element.hidden = variant === "classic";
    this.element.classList.toggle("t4-idle", !picture);
    this.element.classList.toggle("t4-four", !!picture?.lines.length);
    this.#drawing.draw(picture ?? EMPTY);
    setText(this.#note, picture?.note ?? (board.turn ? "no tilts left" : "game over"));
  }
}

export class TiltPreviews {
  readonly element: HTMLElement;
  readonly #boards = [new SmallBoard("L", "left"), new SmallBoard("R", "right")];
  readonly #switch: Switch;
  readonly #tiltKeys = [
    keyLine("label", "Sets up a winning tilt"),
    keyLine("dashed", "A tilt lines these up"),
  ];

  constructor(send: Send) {
    this.#switch = new Switch("Threats", (on) => send({ type: "setThreats", on }));
    const key = html(
      "div",
      { "aria-hidden": "true" },
      keyLine("disc", "Completes a four"),
      ...this.#tiltKeys,
    );
    this.element = html(
      "div",
      { class: "t4-previews" },
      ...this.#boards.map((board) => board.element),
      html("div", { class: "t4-key" }, this.#switch.element, key),
    );
  }

  update(screen: AnalysisScreen): void {
    for (const board of this.#boards) board.update(screen);
    for (const line of this.#tiltKeys) line.hidden = screen.variant === "classic";
    this.#switch.update(screen.showsThreats);
  }
}

/** As `analysis_view.py` marks each kind of threat. */
function keyLine(kind: MarkShape["kind"], meaning: string): HTMLElement {
  const half = kind === "dashed" ? 54 : 32;
  const color = kind === "disc" ? "coral" : "#ff6f61";
  const mark = drawShape({
    kind,
    color,
    spaces: [[4, 4]],
    ink: "#000",
    text: "↻",
    place: 0,
    count: 1,
  });
  const picture = svg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}` }, mark);
  return html("div", { class: "t4-key-line" }, picture, meaning);
}
