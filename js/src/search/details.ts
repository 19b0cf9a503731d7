// The open node on a larger board, with what the search and the solver say of it.

import { Drawing } from "../board/draw";
import { html, redrawer, setText } from "../dom";
import type { Health } from "../link";
import { COLOR_NAMES } from "../names";
import type { LastMove, Move } from "../protocol";
import type { Shown } from "./place";
import { moveName, RESULT_NAMES, roleAt, turnAt } from "./words";

const UNANSWERED: Record<Health, string> = {
  ok: "Solving…",
  waiting: "Waiting for the kernel…",
  silent: "No answer. If no cell is running, run the cell again",
  gone: "The kernel has stopped. Run the cell again",
};

type Fact = [name: string, text: string];

export class Details {
  readonly #drawing = new Drawing();
  readonly #heading = html("div", { class: "t4-node-name" });
  readonly #facts = html("dl");
  readonly #drawFacts = redrawer<Fact[]>(this.#facts, (facts) =>
    facts.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
  );
  readonly element = html(
    "div",
    { class: "t4-details", role: "group", "aria-label": "Open node" },
    this.#heading,
    html("div", { class: "t4-details-board" }, this.#drawing.element),
    this.#facts,
  );

  update(shown: Shown): void {
    const { timeline, index, focus, isBrowsing } = shown;
    const node = timeline.node(focus);
    if (!node) return;
    const playout = isBrowsing ? null : timeline.step(index).picture;
    const last: LastMove | null = focus
      ? {
          move: focus.slice(-1) as Move,
          by: turnAt(timeline.script, focus.length - 1),
          paths: node.landing?.join("") ?? "",
          from: "",
          said: "",
        }
      : null;
    this.#drawing.draw(playout ?? node.picture, playout ? null : last);
    const name = focus ? `After ${[...focus].join(" ")}` : "The start";
    setText(this.#heading, playout ? `${name}, played out` : name);
    this.#drawFacts([...searchFacts(shown, node.legal), ...solverFacts(shown)]);
  }
}

function searchFacts({ timeline, index, focus }: Shown, legal: string): Fact[] {
  const { script } = timeline;
  const { value = "", wins, window, best, isOpen } = timeline.state(focus, index) ?? {};
  const mover = COLOR_NAMES[turnAt(script, focus.length)];
  const role = script.countsVisits ? "" : ` (${roleAt(script, focus.length)})`;
  const facts: Fact[] = [["To move", legal ? mover + role : "Nobody"]];
  if (script.countsVisits) {
    facts.push([
      "Visits",
      wins ? `${value}; ${roleAt(script, focus.length - 1)} won ${wins}` : value,
    ]);
  } else {
    facts.push(["Value", value === "?" ? "Not known yet" : isOpen ? `${value} so far` : value]);
  }
  if (window) facts.push(["Window", `α ${window[0]}, β ${window[1]}`]);
  if (best) facts.push(["Best", moveName(best)]);
  return facts;
}

function solverFacts({ timeline, index, focus, truths, health }: Shown): Fact[] {
  const truth = truths.get(focus);
  const best = timeline.state(focus, index)?.best;
  const after = best && truths.get(focus + best);
  const facts: Fact[] = [["Solver", truth?.said ?? UNANSWERED[health]]];
  if (!truth || !after || [truth.result, after.result].includes("unproved")) return facts;
  const isLost = truth.result === turnAt(timeline.script, focus.length + 1);
  const verdict =
    truth.result !== after.result
      ? `is a mistake: ${after.result === "draw" ? "it draws" : RESULT_NAMES[after.result]}`
      : isLost
        ? "loses, as all moves do"
        : `keeps the ${truth.result === "draw" ? "draw" : "win"}`;
  return [...facts, ["Verdict", `${moveName(best)} ${verdict}`]];
}
