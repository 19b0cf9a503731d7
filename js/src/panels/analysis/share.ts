// Getting positions and games in and out.

import { button, html, redrawer } from "../../dom";
import type { Send } from "../../link";
import { Switch } from "../../parts/choices";
import { copyButton, download, fileButton, LARGEST_SENT } from "../../parts/transfer";
import type { SharePane } from "../../protocol";
import type { PaneView } from "./pane";

export class ShareView implements PaneView<SharePane> {
  readonly element: HTMLElement;
  readonly #text = html("textarea", {
    "aria-label": "Position or game",
    placeholder: "Paste moves, a board or a game",
    spellcheck: "false",
  });
  #shared: SharePane = { kind: "share", position: "", game: "", svg: "", opened: null };
  readonly #picker = html("select", { class: "t4-input", "aria-label": "Game", hidden: "" });
  readonly #list = redrawer<string[]>(this.#picker, (labels) =>
    labels.map((label) => html("option", {}, label)),
  );

  constructor(send: Send) {
    const action = (label: string, run: () => unknown) =>
      button({ class: "t4-button" }, () => void run(), label);
    let fromZero = false;
    const counting = new Switch("Columns count from 0", (on) => {
      fromZero = on;
      counting.update(on);
    });
    counting.update(fromZero);
    const paste = () =>
      send({ type: "paste", text: this.#text.value.slice(0, LARGEST_SENT), fromZero });
    const load = (base64: string) => send({ type: "openFile", base64, fromZero });
    this.#picker.addEventListener("change", () => {
      void send({ type: "pickGame", index: this.#picker.selectedIndex });
    });
    this.element = html(
      "div",
      { class: "t4-share" },
      this.#text,
      html("div", {}, counting.element, this.#picker),
      action("Open text", paste),
      copyButton("Copy position", this.#text, () => this.#shared.position),
      copyButton("Copy game", this.#text, () => this.#shared.game),
      ...fileButton("t4-button", "Load file", load),
      action("Save game", () => download("game.t4", "text/plain", this.#shared.game)),
      action("Save SVG", () => download("position.svg", "image/svg+xml", this.#shared.svg)),
    );
  }

  update(pane: SharePane): void {
    const before = this.#shared.opened;
    this.#shared = pane;
    this.#picker.hidden = !pane.opened;
    this.#list(pane.opened?.labels ?? []);
    // Only on a change, as values stream in while the menu is open.
    if (pane.opened && pane.opened.index !== before?.index) {
      this.#picker.selectedIndex = pane.opened.index;
    }
  }
}
