// The opponents against whom the position on the board can be played out.

import { button, html, setEnabled, setText } from "../../dom";
import type { Send } from "../../link";
import { COLOR_NAMES } from "../../names";
import { face } from "../../parts/faces";
import type { AnalysisScreen, Opponent, PlayPane, Variant } from "../../protocol";
import type { PaneView } from "./pane";
import "../../parts/opponents.css";

export class PlayFromView implements PaneView<PlayPane> {
  readonly element: HTMLElement;
  readonly #words = html("div", { class: "t4-note" });
  readonly #buttons = new Map<HTMLButtonElement, Variant[]>();
  readonly #return: HTMLButtonElement;

  constructor(opponents: Opponent[], send: Send) {
    this.#return = button({ class: "t4-button" }, () => void send({ type: "returnToGame" }));
    const friend = { id: null, name: "A friend", level: "Friend", variants: ["tilt", "classic"] };
    for (const { id, name, level, variants } of [...opponents, friend]) {
      const element = button(
        { class: "t4-opponent", "aria-label": [...new Set([name, level])].join(", "), title: name },
        () => void send({ type: "playFrom", opponent: id }),
        face(id ?? "person"),
        html("span", {}, level),
      );
      this.#buttons.set(element, variants as Variant[]);
    }
    const row = html("div", { class: "t4-opponents t4-coral" }, ...this.#buttons.keys());
    this.element = html("div", { class: "t4-play-from" }, this.#words, row, this.#return);
  }

  update({ begun }: PlayPane, { board: { turn }, variant }: AnalysisScreen): void {
    this.#return.hidden = !begun;
    setText(this.#return, `Return to your game: ${begun}`);
    const words = turn && `You play ${COLOR_NAMES[turn]} from this position. Choose an opponent:`;
    setText(this.#words, words ?? "The game is over here. Go back a move to play on.");
    for (const [element, variants] of this.#buttons) {
      element.hidden = !variants.includes(variant);
      setEnabled(element, turn !== null);
    }
  }
}
