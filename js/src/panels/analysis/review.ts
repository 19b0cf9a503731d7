// How the game went, its graph, and the key moments, which head the list of moves.

import { discIcon } from "../../board/shapes";
import { button, html, redrawer, setText, svg } from "../../dom";
import type { Send } from "../../link";
import { token } from "../../parts/token";
import type { AnalysisScreen, ListedMoment, ReviewPane } from "../../protocol";
import type { PaneView } from "./pane";

export class ReviewView implements PaneView<ReviewPane> {
  readonly element: HTMLElement;
  readonly listSlot = html("div");
  readonly #send: Send;
  readonly #plot = html("div", { class: "t4-plot" });
  /** Lies over the plot, and gives it clicks, dragging and keys. */
  readonly #slider = html("input", { type: "range", "aria-label": "Value of the game, by move" });
  readonly #summary = html("div", { "aria-live": "polite" });
  readonly #remark = html("span");
  readonly #practise: HTMLButtonElement;
  readonly #goOn: HTMLButtonElement;
  readonly #moments = html("div", { role: "group", "aria-label": "Key moments", tabindex: -1 });
  readonly #drawPlot = redrawer<Parameters<typeof plot>>(this.#plot, (data) => [plot(...data)]);
  readonly #drawMoments = redrawer<ListedMoment[]>(this.#moments, (moments) =>
    moments.map((moment) => this.#row(moment)),
  );
  #moves = "";
  #isMoving = false;

  constructor(send: Send, listHead: HTMLElement) {
    this.#send = send;
    const practise = () => void send({ type: "findBetter" });
    this.#practise = button({ class: "t4-button t4-primary" }, practise, "Find the better move");
    const goOn = () => void send({ type: "keepReviewing" });
    this.#goOn = button({ class: "t4-link" }, goOn, "Keep reviewing");
    this.#slider.addEventListener("input", () => void this.#followSlider());
    const sides = html("div", { class: "t4-sides" }, discIcon("coral"), discIcon("gold"));
    listHead.append(
      this.#moments,
      html("div", { class: "t4-foot t4-quiet" }, this.#remark, this.#goOn),
    );
    this.element = html(
      "div",
      {},
      html("div", { class: "t4-summary" }, this.#summary, this.#practise),
      html("div", { class: "t4-graph" }, sides, html("div", {}, this.#plot, this.#slider)),
      this.listSlot,
    );
  }

  update(
    { moves, points, moments, summary, remark, canGoOn, canPractise }: ReviewPane,
    { path }: AnalysisScreen,
  ): void {
    this.#moves = moves;
    let index = 0;
    while (index < path.length && path[index] === moves[index]) index++;
    this.#slider.max = `${moves.length}`;
    if (!this.#isMoving) this.#slider.value = `${index}`;
    this.#slider.setAttribute("aria-valuetext", `After ${index} of ${moves.length} moves`);
    const mistakes = moments.filter(({ verdict }) => verdict.tone !== "find");
    this.#drawPlot([points, mistakes.map((mistake) => mistake.path.length), index]);
    this.#drawMoments(moments);
    setText(this.#summary, summary);
    setText(this.#remark, remark);
    this.#practise.classList.toggle("t4-invisible", !canPractise);
    if (!canGoOn && this.#goOn.matches(":focus")) this.#slider.focus({ preventScroll: true });
    this.#goOn.hidden = !canGoOn;
  }

  /** One command at a time, always ending where the slider does. */
  async #followSlider(): Promise<void> {
    if (this.#isMoving) return;
    this.#isMoving = true;
    for (let sent = -1; sent !== this.#slider.valueAsNumber; ) {
      sent = this.#slider.valueAsNumber;
      await this.#send({ type: "goTo", path: this.#moves.slice(0, sent) });
    }
    this.#isMoving = false;
  }

  #row({ path, number, color, verdict, words }: ListedMoment): HTMLElement {
    const show = () => {
      void this.#send({ type: "goTo", path });
      // In a narrow pane the board is far above.
      const study = this.element.closest(".t4-analysis")?.querySelector(".t4-field");
      study?.scrollIntoView({ block: "nearest" });
    };
    const tryAgain = () => void this.#send({ type: "tryAgain", index: path.length - 1 });
    const why = () => void this.#send({ type: "why", path });
    const title = html(
      "span",
      { class: "t4-inline" },
      html("small", {}, `${number}. `),
      token(path, color),
      html("span", { class: "t4-label", "data-tone": verdict.tone }, verdict.label),
    );
    return html(
      "div",
      { class: "t4-moment", "data-path": path },
      button({}, show, title, words),
      button({ class: "t4-link" }, why, "Why?"),
      button({ class: "t4-link", "aria-label": "Try again from here" }, tryAgain, "Try again"),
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
