// The board as each tilt would leave it, and the key to the threat overlay.

import { Drawing } from "../../board/draw";
import { HALF } from "../../board/geometry";
import { threatMark } from "../../board/shapes";
import { html, setText, svg } from "../../dom";
import type { Send } from "../../link";
import { Switch } from "../../parts/choices";
import type { AnalysisScreen, Threat, Tilt } from "../../protocol";

const KEY: Record<Threat["kind"], string> = {
  winning: "Completes a four",
  hidden: "Sets up a winning tilt",
  loaded: "A tilt lines these up",
};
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
  readonly #words = html("div", { class: "t4-announcer" });
  readonly #switch: Switch;
  readonly #tiltKeys = [keyLine("hidden"), keyLine("loaded")];

  constructor(send: Send) {
    this.#switch = new Switch("Threats", (on) => send({ type: "setThreats", on }));
    const key = html("div", { "aria-hidden": "true" }, keyLine("winning"), ...this.#tiltKeys);
    this.element = html(
      "div",
      { class: "t4-previews" },
      ...this.#boards.map((board) => board.element),
      html("div", { class: "t4-key" }, this.#switch.element, key, this.#words),
    );
  }

  update(screen: AnalysisScreen): void {
    for (const board of this.#boards) board.update(screen);
    for (const line of this.#tiltKeys) line.hidden = screen.variant === "classic";
    this.#switch.update(screen.threats !== null);
    setText(this.#words, screen.threats?.words ?? "");
  }
}

function keyLine(kind: Threat["kind"]): HTMLElement {
  const half = kind === "loaded" ? 54 : 32;
  const mark = threatMark({ kind, color: "coral", space: [4, 4] }, false);
  const picture = svg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}` }, mark);
  return html("div", { class: "t4-key-line" }, picture, KEY[kind]);
}
