// The row of opponents, with a few words about the chosen one or the one being pointed at.

import { button, html, setText, watchAttention } from "../../dom";
import { icon } from "../../icons";
import { face } from "../../parts/faces";
import type { Opponent, PlayScreen, Star } from "../../protocol";
import "../../parts/opponents.css";

const STAR_WORDS: Record<Star, string> = {
  won: "Star earned",
  clean: "Star earned without undo or hint",
};

export class OpponentPicker {
  readonly #row = html("div", { class: "t4-opponents", role: "group", "aria-label": "Opponent" });
  readonly #name = html("strong");
  readonly #starWords = html("span", { class: "t4-star-words" });
  readonly #description = html("div", { class: "t4-description" });
  readonly element = html(
    "div",
    { class: "t4-box" },
    this.#row,
    html("div", { class: "t4-about" }, this.#name, this.#starWords),
    this.#description,
  );
  readonly #buttons = new Map<Opponent, HTMLButtonElement>();
  /** Python may seat an opponent from the other variant's list, who then stays on offer. */
  readonly #seated = new Set<string>();
  #screen: PlayScreen | null = null;
  #attended: Opponent | null = null;

  constructor(opponents: Opponent[], onPick: (id: string) => void) {
    for (const opponent of opponents) {
      const element = button(
        { class: "t4-opponent", "aria-description": opponent.description },
        () => {
          if (opponent.id !== this.#screen?.opponent) onPick(opponent.id);
        },
        face(opponent.id),
        html("span", {}, opponent.level),
      );
      if (opponent.hasStar) element.append(html("span", { class: "t4-star" }, icon("star")));
      watchAttention(element, (attended) => {
        this.#attended = attended ? opponent : null;
        this.#describe();
      });
      this.#buttons.set(opponent, element);
      this.#row.append(element);
    }
  }

  update(screen: PlayScreen): void {
    this.#screen = screen;
    this.element.hidden = screen.opponent === null;
    this.#seated.add(`${screen.opponent} ${screen.variant}`);
    for (const [{ id, name, level, variants }, element] of this.#buttons) {
      const star = screen.stars[id];
      element.hidden =
        !variants.includes(screen.variant) && !this.#seated.has(`${id} ${screen.variant}`);
      element.dataset.star = star ?? "none";
      element.setAttribute("aria-pressed", `${id === screen.opponent}`);
      const label = new Set([name, level, star && STAR_WORDS[star]].filter(Boolean));
      element.setAttribute("aria-label", [...label].join(", "));
    }
    this.#describe();
  }

  #describe(): void {
    if (!this.#screen) return;
    const { opponent: chosenId, stars } = this.#screen;
    const shown = this.#attended ?? [...this.#buttons.keys()].find(({ id }) => id === chosenId);
    const star = shown && stars[shown.id];
    setText(this.#name, shown?.name ?? "");
    setText(this.#description, shown?.description ?? "");
    setText(this.#starWords, !star ? "" : star === "clean" ? "Beaten with no help" : "Beaten");
  }
}
