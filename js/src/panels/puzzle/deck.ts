// Practice, My mistakes or a set of positions: how it stands, and where this puzzle came from.

import { html, setText } from "../../dom";
import type { Send } from "../../link";
import { VARIANT_NAMES } from "../../names";
import { Menu } from "../../parts/choices";
import { localDay } from "../../parts/time";
import type { DeckView, Variant } from "../../protocol";

export class DeckPane {
  readonly #heading = html("strong");
  readonly #count = html("span");
  readonly #about = html("div", { class: "t4-about", "aria-live": "polite" });
  readonly #outlook = html("div", { class: "t4-note" });
  readonly #topics = html("div", { class: "t4-row" });
  readonly #topic: Menu;
  readonly #variant: Menu;
  readonly element = html(
    "div",
    { class: "t4-deck" },
    this.#topics,
    html("div", { class: "t4-heading" }, this.#heading, this.#count),
    this.#about,
    this.#outlook,
  );

  constructor(send: Send) {
    this.#topic = new Menu("What to practise", (topic) => void send({ type: "practise", topic }));
    this.#variant = new Menu("Variant", (variant) => {
      void send({ type: "practise", variant: variant as Variant });
    });
    this.#topics.append(this.#topic.element, this.#variant.element);
  }

  update({ heading, count, about, outlook, source, topics }: DeckView): void {
    this.#topics.hidden = !topics;
    if (topics) {
      const labels = Object.fromEntries(topics.choices.map((each) => [each, each]));
      this.#topic.update(labels, topics.chosen);
      this.#variant.update(VARIANT_NAMES, topics.variant);
    }
    setText(this.#heading, heading);
    setText(this.#count, count);
    const from = source && `From your game against ${source.rival} on ${localDay(source.began)}.`;
    setText(this.#about, [from, about].filter(Boolean).join(" "));
    setText(this.#outlook, outlook);
  }
}
