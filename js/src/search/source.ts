// The algorithm's own source, with the line at which it is paused.

import { html } from "../dom";
import type { Shown } from "./place";

export class Source {
  readonly element = html("div", {
    class: "t4-source",
    role: "group",
    "aria-label": "Source code",
    tabindex: 0,
  });
  #text = "";
  #marked: HTMLElement | undefined;

  update({ timeline, index }: Shown): void {
    const { source } = timeline.script;
    if (source !== this.#text) this.element.replaceChildren(...source.split("\n").map(drawLine));
    this.#text = source;
    const line = this.element.children[(timeline.step(index).line ?? 0) - 1] as HTMLElement;
    if (line === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    this.#marked = line;
    line?.setAttribute("aria-current", "true");
    this.reveal();
  }

  reveal(): void {
    if (!this.#marked) return;
    const { offsetTop, offsetHeight } = this.#marked;
    const { scrollTop, clientHeight } = this.element;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.element.scrollTop = offsetTop - clientHeight / 2;
    }
  }
}

/** The split gives plain text and what it matched in turn. */
function drawLine(line: string): HTMLElement {
  const parts = line.split(
    /(#.*|""".*|\b(?:def|if|elif|else|for|while|return|yield|from|break)\b)/,
  );
  const drawn = parts.map((part, at) =>
    at % 2 ? html(/^\w/.test(part) ? "b" : "i", {}, part) : part,
  );
  return html("div", {}, ...drawn);
}
