// The graph of a game's value, and the moves that changed its result.

import { discIcon } from "../../board/shapes";
import { button, html, redrawer, setText, svg } from "../../dom";
import type { Send } from "../../link";
import type { AnalysisScreen, Mistake, ReviewPane } from "../../protocol";
import type { PaneView } from "./pane";

export class ReviewView implements PaneView<ReviewPane> {
  readonly element: HTMLElement;
  readonly #send: Send;
  readonly #plot = html("div", { class: "t4-plot" });
  /** Lies over the plot, and gives it clicks, dragging and keys. */
  readonly #slider = html("input", { type: "range", "aria-label": "Value of the game, by move" });
  readonly #summary = html("span");
  readonly #goOn: HTMLButtonElement;
  readonly #mistakes = html("div", { tabindex: -1 });
  readonly #drawPlot = redrawer<Parameters<typeof plot>>(this.#plot, (data) => [plot(...data)]);
  readonly #drawMistakes = redrawer<Mistake[]>(this.#mistakes, (mistakes) =>
    mistakes.map((mistake) => this.#row(mistake)),
  );
  #moves = "";
  #isMoving = false;

  constructor(send: Send) {
    this.#send = send;
    const goOn = () => void send({ type: "keepReviewing" });
    this.#goOn = button({ class: "t4-link" }, goOn, "Keep reviewing");
    this.#slider.addEventListener("input", () => void this.#followSlider());
    const sides = html("div", { class: "t4-sides" }, discIcon("coral"), discIcon("gold"));
    this.element = html(
      "div",
      {},
      html("div", { class: "t4-graph" }, sides, html("div", {}, this.#plot, this.#slider)),
      html(
        "div",
        { class: "t4-list t4-mistakes", role: "group", "aria-label": "Mistakes", tabindex: 0 },
        html("div", { class: "t4-note", "aria-live": "polite" }, this.#summary, this.#goOn),
        this.#mistakes,
      ),
    );
  }

  update(
    { moves, points, mistakes, shortcuts, summary, canGoOn }: ReviewPane,
    { path }: AnalysisScreen,
  ): void {
    this.#moves = moves;
    let index = 0;
    while (index < path.length && path[index] === moves[index]) index++;
    this.#slider.max = `${moves.length}`;
    if (!this.#isMoving) this.#slider.value = `${index}`;
    this.#slider.setAttribute("aria-valuetext", `After ${index} of ${moves.length} moves`);
    this.#drawPlot([points, mistakes.map((mistake) => mistake.index + 1), index]);
    this.#drawMistakes([...mistakes, ...shortcuts]);
    setText(this.#summary, summary);
    if (!canGoOn && this.#goOn.matches(":focus")) this.#slider.focus({ preventScroll: true });
    this.#goOn.hidden = !canGoOn;
  }

  /** One command at a time, always ending where the slider does. */
  async #followSlider(): Promise<void> {
    if (this.#isMoving) return;
    this.#isMoving = true;
    for (let sent = -1; sent !== this.#slider.valueAsNumber; ) {
      sent = this.#slider.valueAsNumber;
      await this.#goTo(sent);
    }
    this.#isMoving = false;
  }

  #goTo(index: number): Promise<void> {
    return this.#send({ type: "goTo", path: this.#moves.slice(0, index) });
  }

  #row({ index, color, text, better }: Mistake): HTMLElement {
    const words = html("span", {}, html("strong", {}, text), ` ${better}`);
    const show = () => {
      void this.#goTo(index);
      // In a narrow pane the board is far above.
      const study = this.element.closest(".t4-analysis")?.querySelector(".t4-field");
      study?.scrollIntoView({ block: "nearest" });
    };
    const tryAgain = () => void this.#send({ type: "tryAgain", index });
    const why = () => void this.#send({ type: "why", path: this.#moves.slice(0, index + 1) });
    return html(
      "div",
      { class: "t4-mistake" },
      button({}, show, discIcon(color), words),
      button({ class: "t4-link t4-why" }, why, "Why?"),
      button({ class: "t4-link" }, tryAgain, "Try again from here"),
    );
  }
}

/** Coral's wins are at the top. Estimates are hollow, and mistakes are large. */
function plot(points: ReviewPane["points"], mistakes: number[], current: number): SVGSVGElement {
  const x = (index: number) => `${(100 * index) / Math.max(points.length - 1, 1)}%`;
  const y = (value: number) => `${50 - 44 * value}%`;
  const line = (kind: string, x1: string, y1: string, x2: string, y2: string) =>
    svg("line", { class: kind, x1, y1, x2, y2 });
  const trace = points.flatMap((point, index) => {
    const next = points[index + 1];
    if (!point || !next) return [];
    return line("t4-trace", x(index), y(point.value), x(index + 1), y(next.value));
  });
  const dots = points.flatMap((point, index) => {
    if (!point) return [];
    const side = point.value > 0 ? "t4-coral" : point.value < 0 ? "t4-gold" : "";
    const r = mistakes.includes(index) ? 5.5 : 3;
    return svg("circle", {
      class: point.proved ? side : "t4-hollow",
      cx: x(index),
      cy: y(point.value),
      r,
    });
  });
  return svg(
    "svg",
    { "aria-hidden": "true" },
    line("t4-axis", "0", "50%", "100%", "50%"),
    line("t4-cursor", x(current), "0", x(current), "100%"),
    ...trace,
    ...dots,
  );
}
