// The rating, decisive moves and results against each opponent, over time.

import { button, html, redrawer, setText, svg } from "../dom";
import { face } from "../parts/faces";
import { localDay } from "../parts/time";
import type { ProgressScreen, Trend, TrendPoint } from "../protocol";
import type { Panel, PanelContext } from "./panel";
import "./progress.css";

export default class ProgressPanel implements Panel<ProgressScreen> {
  readonly element: HTMLElement;
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #weakness = html("span");
  readonly #weakest = html("div", { class: "t4-box t4-inline t4-weakest" }, this.#weakness);
  readonly #trends = html("div", { class: "t4-trends" });
  readonly #method = html("div", { class: "t4-note" });
  readonly #draw = redrawer<Trend[]>(this.#trends, (trends) => trends.map(card));
  #theme = "";

  constructor({ send, notices }: PanelContext) {
    const practise = () => void send({ type: "practiseTheme", theme: this.#theme });
    this.#weakest.append(button({ class: "t4-button t4-primary" }, practise, "Practise it"));
    const parts = [this.#status, this.#weakest, this.#trends, this.#method, notices];
    this.element = html("div", { class: "t4-progress" }, ...parts);
  }

  update({ status, weakest, ratings, decisive, opponents, method }: ProgressScreen): void {
    setText(this.#status, status);
    this.#weakest.hidden = !weakest;
    this.#theme = weakest?.theme ?? "";
    setText(this.#weakness, `Your weakest theme: ${this.#theme} (${weakest?.summary}).`);
    setText(this.#method, method);
    this.#draw([...ratings, decisive, ...opponents]);
  }

  press(): boolean {
    return false;
  }

  destroy(): void {}
}

function card({ title, face: id, summary, points, scale, unit }: Trend): HTMLElement {
  const [first, last] = [points[0], points.at(-1)];
  const now = last
    ? [html("span", { class: "t4-note" }, html("b", {}, last.text), ` ${unit}`)]
    : [];
  const dates = [first, last].map((point) => html("span", {}, point ? day(point) : ""));
  return html(
    "div",
    { class: "t4-box t4-trend", role: "group", "aria-label": title },
    html(
      "div",
      { class: "t4-inline" },
      ...(id ? [face(id)] : []),
      html("strong", {}, title),
      ...now,
    ),
    html("div", { class: "t4-note t4-summary" }, summary),
    html(
      "div",
      { class: "t4-scale", "aria-hidden": "true" },
      ...scale.map((text) => html("span", {}, text)),
    ),
    plot(points),
    html("div", { class: "t4-dates" }, ...dates),
  );
}

function plot(points: TrendPoint[]): SVGSVGElement {
  const x = (index: number) => `${points.length > 1 ? (100 * index) / (points.length - 1) : 50}%`;
  const y = (percent: number) => `${100 - percent}%`;
  const grid = [0, 50, 100].map((percent) =>
    svg("line", { class: "t4-grid", x1: 0, x2: "100%", y1: y(percent), y2: y(percent) }),
  );
  const lines = points.slice(1).map(({ percent }, index) => {
    const before = points[index]?.percent ?? percent;
    return svg("line", { x1: x(index), y1: y(before), x2: x(index + 1), y2: y(percent) });
  });
  const dots = points.map((point, index) =>
    svg("circle", { cx: x(index), cy: y(point.percent), r: 2.5 }, svg("title", {}, inWords(point))),
  );
  const ends = points.filter((_, index) => index === 0 || index === points.length - 1);
  const label = ends.map(inWords).join(", then ") || "Nothing to plot";
  return svg(
    "svg",
    { class: "t4-chart", role: "img", "aria-label": label },
    ...grid,
    ...lines,
    ...dots,
  );
}

function inWords(point: TrendPoint): string {
  return `${point.text} on ${day(point)}`;
}

function day({ date }: TrendPoint): string {
  return localDay(date);
}
