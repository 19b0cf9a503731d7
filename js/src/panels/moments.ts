// Find the better move: the person's mistakes in one game, one after another.

import { html, redrawer, setText } from "../dom";
import type { MomentsScreen } from "../protocol";
import { ExercisePanel } from "./exercise";
import type { Panel, PanelContext } from "./panel";
import "./moments.css";

const SIGNS = { untried: "", found: "✓", helped: "✓", missed: "✕" };

export default class MomentsPanel extends ExercisePanel implements Panel<MomentsScreen> {
  readonly #title = html("div", { class: "t4-title" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #results = html("div", { class: "t4-results", "aria-hidden": "true" });
  readonly #drawResults = redrawer<[MomentsScreen["results"], number]>(
    this.#results,
    ([results, place]) =>
      results.map((result, index) => {
        const attributes = { "data-result": result, "data-current": `${index === place}` };
        return html("span", attributes, SIGNS[result] || `${index + 1}`);
      }),
  );
  readonly #tally = html("div", { class: "t4-remark" });

  constructor({ send, notices }: PanelContext) {
    super(send, "t4-moments");
    this.element.append(
      this.seats,
      html("div", { class: "t4-words" }, this.#title, this.status, this.#remark),
      this.board.element,
      html("div", { class: "t4-actions" }, this.retry, this.hint, this.why, this.next),
      html("div", { class: "t4-tally" }, this.#results, this.#tally),
      notices,
    );
  }

  protected override askWhy(): void {
    void this.send({ type: "explainTry" });
  }

  update(screen: MomentsScreen): void {
    const { results, place, state } = screen;
    setText(this.#title, screen.title);
    setText(this.hint, screen.hintLabel);
    setText(this.next, place + 1 < results.length ? "Next" : "Finish");
    this.show(screen, () => {
      setText(this.#remark, screen.remark);
      setText(this.#tally, screen.tally);
      this.#drawResults([results, place]);
      this.retry.classList.toggle("t4-primary", state === "failed");
      this.next.classList.toggle("t4-primary", state === "solved");
    });
  }
}
