// The end of a game: its most useful moment, with buttons where the tilt buttons were.

import { button, html, setText } from "../../dom";
import type { Send } from "../../link";
import type { KeyMoment, PlayScreen } from "../../protocol";

/** Long enough to see how the game ended. */
const PAUSE_MS = 3000;

const action = (onPress: () => void, label = "") => button({ class: "t4-button" }, onPress, label);

export class KeyMomentBar {
  readonly #toggle = action(() => this.#show(!this.#isShown));
  readonly #element = html("div", { class: "t4-moment" }, this.#toggle);
  readonly #redraw: () => void;
  #moment: KeyMoment | null = null;
  #isShown = false;
  /** A mistake comes on by itself once, and only in a view that saw the game in play. */
  #isDue = false;
  #timer: number | undefined;

  constructor(send: Send, redraw: () => void) {
    this.#redraw = redraw;
    this.#element.append(
      action(() => send({ type: "tryAgain", index: this.#moment?.index ?? 0 }), "Try again"),
      action(() => send({ type: "why" }), "Why?"),
      action(() => send({ type: "findBetter" }), "Find the better move"),
    );
  }

  /** Returns the screen as it should be drawn. */
  update(screen: PlayScreen): PlayScreen {
    const { moment } = screen;
    if (moment?.shown.board.id !== this.#moment?.shown.board.id) {
      this.stop();
      this.#isShown = false;
    }
    this.#moment = moment;
    return { ...screen, ...(this.#isShown && moment?.shown) };
  }

  /** Once the discs have landed. */
  reveal({ moment, board }: PlayScreen, under: Element): void {
    if (this.#isDue && moment?.kind === "mistake") {
      this.#timer = setTimeout(() => this.#show(true), PAUSE_MS);
    }
    this.#isDue = !moment && (this.#isDue || !!board.turn);
    if (!moment) this.#element.remove();
    else if (!this.#element.isConnected) under.append(this.#element);
    this.#element.dataset.kind = moment?.kind;
    setText(this.#toggle, this.#isShown ? "Final board" : `See move ${moment?.number}`);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #show(isShown: boolean): void {
    this.stop();
    this.#isShown = isShown;
    this.#redraw();
  }
}
