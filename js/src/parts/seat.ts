// A player's card: who it is, whether it is their turn, and whether they still hold their tilt.

import { discIcon } from "../board/shapes";
import { html, setText } from "../dom";
import { icon } from "../icons";
import { COLOR_NAMES } from "../names";
import type { Color, PlayScreen } from "../protocol";
import { face } from "./faces";
import "./seat.css";

type Seated = Pick<PlayScreen, "seats" | "board"> &
  Partial<Pick<PlayScreen, "winner" | "thinking">>;

export class Seats {
  readonly #cards = [new SeatCard("coral"), new SeatCard("gold")];
  readonly element = html("div", { class: "t4-seats" }, ...this.#cards.map((card) => card.element));

  update(seated: Seated): void {
    for (const card of this.#cards) card.update(seated);
  }
}

class SeatCard {
  readonly element: HTMLElement;
  readonly #color: Color;
  readonly #portrait = html("span");
  readonly #name = html("span", { class: "t4-seat-name" });
  readonly #tiltWords = html("span");
  readonly #tilt = html("span", { class: "t4-seat-tilt" }, icon("R"), this.#tiltWords);
  #faceId: string | undefined;

  constructor(color: Color) {
    this.#color = color;
    this.element = html(
      "div",
      { class: `t4-seat t4-${color}`, role: "group", "aria-label": COLOR_NAMES[color] },
      html("span", { class: "t4-portrait" }, this.#portrait, discIcon(color)),
      html("span", { class: "t4-seat-words" }, this.#name, this.#tilt),
    );
  }

  update({ seats, board, winner, thinking }: Seated): void {
    const { name, opponent, holdsTilt } = seats[this.#color];
    const faceId = opponent ?? "person";
    if (faceId !== this.#faceId) this.#portrait.replaceChildren(face(faceId));
    this.#faceId = faceId;
    setText(this.#name, name);
    this.#name.title = name;
    this.#tilt.hidden = (seats.coral.holdsTilt ?? seats.gold.holdsTilt) === null;
    this.#tilt.classList.toggle("t4-spent", !holdsTilt);
    setText(
      this.#tiltWords,
      holdsTilt ? "Tilt ready" : holdsTilt === null ? "No tilt" : "Tilt used",
    );

    const hasTurn = board.turn === this.#color;
    this.element.setAttribute("aria-current", `${hasTurn}`);
    this.element.classList.toggle("t4-thinking", hasTurn && !!thinking);
    this.element.classList.toggle("t4-winner", winner === this.#color);
  }
}
