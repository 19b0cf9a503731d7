// Getting positions and games in and out.

import { button, html, redrawer, setEnabled, setText } from "../../dom";
import type { Send } from "../../link";
import { Switch } from "../../parts/choices";
import {
  copyButton,
  download,
  expectDownload,
  fileButton,
  LARGEST_SENT,
  takePieces,
} from "../../parts/transfer";
import type { Color, SharePane } from "../../protocol";
import type { PaneView } from "./pane";
import { pngOf } from "./png";

const MADE_BY_PYTHON = {
  html: "Save web page",
  gif: "Save GIF",
  png: "Save PNG",
  lesson: "Save as lesson",
};
const LEARNER = "The side that the learner plays";
const MAIN_LINE_ONLY = "The game's link has the main line only: the notes do not fit.";

type FileKind = keyof typeof MADE_BY_PYTHON;

export class ShareView implements PaneView<SharePane> {
  readonly element: HTMLElement;
  readonly #text = html("textarea", {
    "aria-label": "Position or game",
    placeholder: "Paste moves, a board or a game",
    spellcheck: "false",
  });
  readonly #send: Send;
  readonly #makers = new Map<FileKind, HTMLButtonElement>();
  #shared: Pick<SharePane, "position" | "game" | "svg" | "links" | "opened" | "hasRaster"> = {
    position: "",
    game: "",
    svg: "",
    links: null,
    opened: null,
    hasRaster: true,
  };
  readonly #picker = html("select", { class: "t4-input", "aria-label": "Game", hidden: "" });
  readonly #list = redrawer<string[]>(this.#picker, (labels) =>
    labels.map((label) => html("option", {}, label)),
  );

  readonly #learner = html(
    "select",
    { class: "t4-input", "aria-label": LEARNER, title: LEARNER },
    html("option", { value: "coral" }, "for Coral"),
    html("option", { value: "gold" }, "for Gold"),
  );
  #usualLearner: Color | undefined;
  readonly #leftOut = html("span", { class: "t4-quiet" }, MAIN_LINE_ONLY);
  readonly #links = html(
    "div",
    { class: "t4-links", hidden: "" },
    copyButton("Copy link to position", this.#text, () => this.#shared.links?.position ?? ""),
    copyButton("Copy link to game", this.#text, () => this.#shared.links?.game ?? ""),
    this.#leftOut,
  );

  constructor(send: Send) {
    const action = (label: string, run: () => unknown) =>
      button({ class: "t4-button" }, () => void run(), label);
    this.#send = send;
    for (const kind of Object.keys(MADE_BY_PYTHON) as FileKind[]) {
      this.#makers.set(
        kind,
        action(MADE_BY_PYTHON[kind], () => this.#askFor(kind)),
      );
    }
    const reading = { fromZero: false, isClassic: false };
    const setting = (label: string, name: keyof typeof reading) => {
      const control = new Switch(label, (on) => {
        reading[name] = on;
        control.update(on);
      });
      control.update(false);
      return control.element;
    };
    const switches = [
      setting("Columns count from 0", "fromZero"),
      setting("Classic moves", "isClassic"),
    ];
    const paste = () =>
      send({ type: "paste", text: this.#text.value.slice(0, LARGEST_SENT), ...reading });
    const load = (base64: string) => send({ type: "openFile", base64, ...reading });
    this.#picker.addEventListener("change", () => {
      void send({ type: "pickGame", index: this.#picker.selectedIndex });
    });
    this.element = html(
      "div",
      { class: "t4-share" },
      this.#links,
      copyButton("Copy position", this.#text, () => this.#shared.position),
      copyButton("Copy game", this.#text, () => this.#shared.game),
      action("Save game", () => download("game.t4", this.#shared.game)),
      action("Save SVG", () => download("position.svg", this.#shared.svg)),
      ...this.#makers.values(),
      this.#learner,
      // Last, as the notices below say why a text is refused.
      html("div", {}, ...switches, this.#picker),
      this.#text,
      action("Open text", paste),
      ...fileButton("t4-button", "Load file", load),
    );
  }

  update(pane: SharePane): void {
    const before = this.#shared.opened;
    this.#shared = pane;
    this.#links.hidden = !pane.links;
    this.#leftOut.hidden = !!pane.links?.isWhole;
    this.#picker.hidden = !pane.opened;
    this.#list(pane.opened?.labels ?? []);
    // Only on a change, as values stream in while the menu is open.
    if (pane.opened && pane.opened.index !== before?.index) {
      this.#picker.selectedIndex = pane.opened.index;
    }
    if (pane.learner !== this.#usualLearner) this.#learner.value = pane.learner;
    this.#usualLearner = pane.learner;
    this.#makers.get("gif")?.toggleAttribute("hidden", !pane.hasRaster);
    this.#makers.get("lesson")?.classList.toggle("t4-double", !pane.hasRaster);
    for (const [kind, maker] of this.#makers) {
      setEnabled(maker, !pane.making.includes(kind));
      setText(maker, pane.making.includes(kind) ? "Making…" : MADE_BY_PYTHON[kind]);
    }
    takePieces(pane.pieces, this.#send);
  }

  async #askFor(kind: FileKind): Promise<void> {
    if (kind === "png" && !this.#shared.hasRaster) {
      download("position.png", await pngOf(this.#shared.svg));
      return;
    }
    const request = expectDownload();
    void this.#send({ type: "makeFile", kind, request, learner: this.#learner.value as Color });
  }
}
