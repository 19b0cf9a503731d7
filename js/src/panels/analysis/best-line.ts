// Best play from here. Pointing at one of its moves shows it on the board, and pressing plays it.

import type { Preview } from "../../board";
import { button, html, redrawer, setText } from "../../dom";
import type { Send } from "../../link";
import { token } from "../../parts/token";
import type { AnalysisScreen, LineStep } from "../../protocol";

const SHORT_LINE = 5;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class BestLine {
  readonly element = html("div", {
    class: "t4-best-line",
    role: "group",
    "aria-label": "Best line",
    tabindex: -1,
  });
  readonly #draw = redrawer<[string, LineStep[]]>(this.element, (data) => this.#content(...data));
  readonly #send: Send;
  readonly #show: (preview: Preview | null) => void;
  #moves: HTMLButtonElement[] = [];

  constructor(send: Send, show: (preview: Preview | null) => void) {
    this.#send = send;
    this.#show = show;
  }

  update({ path, line }: AnalysisScreen): void {
    this.#draw([path, line]);
  }

  playFirstMove(): void {
    this.#moves[0]?.click();
  }

  #content(path: string, line: LineStep[]): Node[] {
    this.#show(null);
    const moves = line.map((step) => step.last?.move).join("");
    this.#moves = line.map((step, index) =>
      this.#move(step, index, path + moves.slice(0, index + 1)),
    );
    let isWhole = true;
    const fold = () => {
      isWhole = !isWhole;
      for (const move of this.#moves.slice(SHORT_LINE)) move.hidden = !isWhole;
      setText(more, isWhole ? "less" : "more");
      more.ariaExpanded = `${isWhole}`;
    };
    const more = button({ class: "t4-link" }, fold);
    fold();
    more.hidden = line.length <= SHORT_LINE;
    return line.length ? [html("span", {}, "Best line"), ...this.#moves, more] : [];
  }

  #move(step: LineStep, index: number, path: string): HTMLButtonElement {
    const { said = "", by = "coral" } = step.last ?? {};
    const show = (words = "best line") => this.#show({ ...step, caption: `Preview: ${words}` });
    // A finger cannot point, so its first tap only shows the move.
    let onlyShows = false;
    const press = () => {
      if (!onlyShows) return void this.#send({ type: "playLine", path });
      onlyShows = false;
      element.focus({ preventScroll: true });
      show("tap again to play");
    };
    const title = index ? "Play the line up to here" : "Play the best move";
    const attributes = { "aria-label": said, title, tabindex: index && -1 };
    const element = button(attributes, press, token(path, by));
    // Not on entering: after a click, the next line's move comes under the pointer by itself.
    element.addEventListener("pointermove", () => show());
    element.addEventListener("focus", () => element.matches(":focus-visible") && show());
    for (const type of ["pointerleave", "blur"]) {
      element.addEventListener(type, () => this.#show(null));
    }
    element.addEventListener("pointerdown", ({ pointerType }) => {
      onlyShows = pointerType === "touch" && !element.matches(":focus");
    });
    element.addEventListener("keydown", (event) => {
      const step = ARROW_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#moves[index + step]?.focus();
    });
    return element;
  }
}
