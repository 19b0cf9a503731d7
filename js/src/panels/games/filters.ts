// What the list is narrowed to.

import { html, redrawer } from "../../dom";
import type { Send } from "../../link";
import { VARIANT_NAMES } from "../../names";
import { Switch } from "../../parts/choices";
import { textField } from "../../parts/fields";
import type { Command, FilterOption, GameFilter, GamesScreen } from "../../protocol";

type Change = Omit<Extract<Command, { type: "filterGames" }>, "type">;

const OUTCOMES: Record<GameFilter["outcome"], string> = {
  any: "Any result",
  win: "You won",
  loss: "You lost",
  draw: "Draw",
  coral: "Coral won",
  gold: "Gold won",
  unfinished: "Unfinished",
};

export class Filters {
  readonly element: HTMLElement;
  readonly #search = textField({
    type: "search",
    placeholder: "Search names and notes",
    "aria-label": "Search names and notes",
    maxlength: "200",
  });
  readonly #who = this.#menu("Opponent or kind", "who", {});
  readonly #outcome = this.#menu("Result", "outcome", OUTCOMES);
  readonly #variant = this.#menu("Variant", "variant", { any: "Any variant", ...VARIANT_NAMES });
  readonly #withNotes = new Switch("With notes", (withNotes) => this.#change({ withNotes }));
  readonly #deleted = new Switch("Deleted", (deleted) => this.#change({ deleted }));
  readonly #listWho = redrawer<FilterOption[]>(this.#who, (options) =>
    options.map(({ id, label }) => new Option(label, id)),
  );
  readonly #send: Send;
  #shown: GamesScreen | null = null;
  #unanswered = 0;
  #isSearching = false;

  constructor(send: Send) {
    this.#send = send;
    this.#search.addEventListener("input", () => void this.#searchAsTyped());
    this.element = html(
      "div",
      { class: "t4-filters", role: "group", "aria-label": "Filters" },
      this.#search,
      this.#who,
      this.#outcome,
      this.#variant,
      html("div", {}, this.#withNotes.element, this.#deleted.element),
    );
  }

  update(screen: GamesScreen): void {
    this.#shown = screen;
    // Until Python has answered, its values are older than what the person has chosen.
    if (this.#unanswered || this.#isSearching) return;
    const { who, outcome, variant, withNotes, deleted, text } = screen.filter;
    this.#listWho(screen.whoOptions);
    const fields = [this.#who, this.#outcome, this.#variant, this.#search];
    [who, outcome, variant ?? "any", text].forEach((value, index) => {
      const field = fields[index];
      if (field && field.value !== value) field.value = value;
    });
    this.#withNotes.update(withNotes);
    this.#deleted.update(deleted);
  }

  #menu(name: string, part: keyof Change, labels: Record<string, string>): HTMLSelectElement {
    const options = Object.entries(labels).map(([id, label]) => new Option(label, id));
    const menu = html("select", { class: "t4-input", "aria-label": name }, ...options);
    menu.addEventListener("change", () => void this.#change({ [part]: menu.value }));
    return menu;
  }

  async #change(change: Change): Promise<void> {
    this.#unanswered++;
    await this.#send({ type: "filterGames", ...change });
    this.#unanswered--;
    if (this.#shown) this.update(this.#shown);
  }

  /** One search at a time, so that quick typing does not queue one for each letter. */
  async #searchAsTyped(): Promise<void> {
    if (this.#isSearching) return;
    this.#isSearching = true;
    for (let text: string | undefined; text !== this.#search.value && this.element.isConnected; ) {
      text = this.#search.value;
      await this.#change({ text });
    }
    this.#isSearching = false;
    if (this.#shown) this.update(this.#shown);
  }
}
