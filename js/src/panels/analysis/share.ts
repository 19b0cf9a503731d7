// Getting positions and games in and out. Files go through the browser, so a remote kernel works.

import { button, html, setText } from "../../dom";
import type { Send } from "../../link";
import type { SharePane } from "../../protocol";
import type { PaneView } from "./pane";

/** One more than Python takes, so that it refuses a larger text without being sent all of it. */
const LARGEST_SENT = 1_000_001;
const COPIED_MS = 1500;

export class ShareView implements PaneView<SharePane> {
  readonly element: HTMLElement;
  readonly #text = html("textarea", {
    "aria-label": "Position or game",
    placeholder: "Paste moves, a diagram or a game",
    spellcheck: "false",
  });
  readonly #file = html("input", { type: "file", hidden: "" });
  #shared: SharePane = { kind: "share", position: "", game: "", svg: "" };

  constructor(send: Send) {
    const action = (label: string, run: () => unknown) =>
      button({ class: "t4-button" }, () => void run(), label);
    const paste = () => send({ type: "paste", text: this.#text.value.slice(0, LARGEST_SENT) });
    this.#file.addEventListener("change", async () => {
      const file = this.#file.files?.[0];
      if (file) await send({ type: "openFile", base64: await base64(file.slice(0, LARGEST_SENT)) });
      this.#file.value = "";
    });
    this.element = html(
      "div",
      { class: "t4-share" },
      this.#text,
      action("Open text", paste),
      this.#copyButton("position"),
      this.#copyButton("game"),
      action("Load file", () => this.#file.click()),
      action("Save game", () => download("game.t4", "text/plain", this.#shared.game)),
      action("Save SVG", () => download("position.svg", "image/svg+xml", this.#shared.svg)),
      this.#file,
    );
  }

  update(pane: SharePane): void {
    this.#shared = pane;
  }

  #copyButton(what: "position" | "game"): HTMLButtonElement {
    const label = `Copy ${what}`;
    const copy = async () => {
      setText(element, (await this.#copy(this.#shared[what])) ? "Copied" : "Press Ctrl+C");
      setTimeout(() => setText(element, label), COPIED_MS);
    };
    const element = button({ class: "t4-button", "aria-live": "polite" }, copy, label);
    return element;
  }

  /** The text is left selected in the field, as a page without https has no clipboard. */
  async #copy(text: string): Promise<boolean> {
    this.#text.value = text;
    this.#text.select();
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      this.#text.focus();
      return document.execCommand("copy");
    }
  }
}

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function base64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
