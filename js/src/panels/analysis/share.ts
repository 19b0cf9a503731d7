// Getting positions and games in and out.

import { button, html } from "../../dom";
import type { Send } from "../../link";
import { copyButton, download, fileButton, LARGEST_SENT } from "../../parts/transfer";
import type { SharePane } from "../../protocol";
import type { PaneView } from "./pane";

export class ShareView implements PaneView<SharePane> {
  readonly element: HTMLElement;
  readonly #text = html("textarea", {
    "aria-label": "Position or game",
    placeholder: "Paste moves, a diagram or a game",
    spellcheck: "false",
  });
  #shared: SharePane = { kind: "share", position: "", game: "", svg: "" };

  constructor(send: Send) {
    const action = (label: string, run: () => unknown) =>
      button({ class: "t4-button" }, () => void run(), label);
    const paste = () => send({ type: "paste", text: this.#text.value.slice(0, LARGEST_SENT) });
    this.element = html(
      "div",
      { class: "t4-share" },
      this.#text,
      action("Open text", paste),
      copyButton("Copy position", this.#text, () => this.#shared.position),
      copyButton("Copy game", this.#text, () => this.#shared.game),
      ...fileButton("t4-button", "Load file", send),
      action("Save game", () => download("game.t4", "text/plain", this.#shared.game)),
      action("Save SVG", () => download("position.svg", "image/svg+xml", this.#shared.svg)),
    );
  }

  update(pane: SharePane): void {
    this.#shared = pane;
  }
}
