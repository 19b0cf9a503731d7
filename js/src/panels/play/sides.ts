// The person's colour in the next game, and the handicap.

import { html } from "../../dom";
import type { Send } from "../../link";
import { COLOR_NAMES } from "../../names";
import { Menu } from "../../parts/choices";
import type { Color, PlayScreen } from "../../protocol";

const COLORS = {
  "": "Next: swap colours",
  coral: "Next: you are Coral",
  gold: "Next: you are Gold",
};

export class Sides {
  readonly element: HTMLElement;
  readonly #color: Menu;
  readonly #tilts: Menu;

  constructor(send: Send) {
    this.#color = new Menu("Your colour in the next game", (color) => {
      void send({ type: "setNextColor", color: (color as Color | "") || null });
    });
    this.#tilts = new Menu("Who has a tilt", (holders) => {
      void send({ type: "setHandicap", tilts: holders.split(",").filter(Boolean) as Color[] });
    });
    this.element = html("div", { class: "t4-sides" }, this.#color.element, this.#tilts.element);
  }

  update({ opponent, color, nextColor, tilts, variant }: PlayScreen): void {
    this.#color.element.hidden = opponent === null;
    this.#color.update(COLORS, nextColor ?? "");
    const only = (holder: Color) =>
      `Tilts: only ${!opponent ? COLOR_NAMES[holder] : holder === color ? "you" : "computer"}`;
    const [coral, gold] = [only("coral"), only("gold")];
    this.#tilts.update({ "coral,gold": "Tilts: both", coral, gold, "": "No tilts" }, tilts.join());
    this.#tilts.element.disabled = variant === "classic";
  }
}
