// My mistakes, or a set of positions: how many are left, and where this one came from.

import { html, setText } from "../../dom";
import { localDay } from "../../parts/time";
import type { DeckView } from "../../protocol";

export class DeckPane {
  readonly #heading = html("strong");
  readonly #count = html("span");
  readonly #about = html("div", { class: "t4-about", "aria-live": "polite" });
  readonly #outlook = html("div", { class: "t4-note" });
  readonly element = html(
    "div",
    { class: "t4-deck" },
    html("div", { class: "t4-heading" }, this.#heading, this.#count),
    this.#about,
    this.#outlook,
  );

  update({ heading, count, about, outlook, source }: DeckView): void {
    setText(this.#heading, heading);
    setText(this.#count, count);
    const from = source && `From your game against ${source.rival} on ${localDay(source.began)}.`;
    setText(this.#about, [from, about].filter(Boolean).join(" "));
    setText(this.#outlook, outlook);
  }
}
