// One view of `t4.SearchTree`.

import { Frame } from "../bare/frame";
import { holdsFocus, html, setText, showInstead } from "../dom";
import { Choice } from "../parts/choices";
import { SteadyText } from "../parts/steady-text";
import type { StepKind, TreeStep } from "../protocol";
import { Controls } from "./controls";
import { Details } from "./details";
import { Diagram } from "./diagram";
import { Overview } from "./overview";
import type { Place, Shown } from "./place";
import { Source } from "./source";
import "../styles/segments.css";
import "./view.css";
import "./diagram.css";

export class SearchView {
  readonly #frame = new Frame("Tilt Four search", (key) => this.#press(key));
  readonly element = this.#frame.element;
  readonly #place: Place;
  readonly #title = html("b");
  readonly #about = html("div");
  readonly #panes = new Choice("View", { tree: "Tree", code: "Code" }, (id) => this.#turnTo(id));
  readonly #diagram = new Diagram((path) => this.#place.open(path));
  readonly #source = new Source();
  readonly #details = new Details();
  readonly #overview = new Overview((index) => this.#place.go(index));
  readonly #controls = new Controls((index) => this.#place.go(index));
  readonly #said = new SteadyText("t4-said", { role: "status" });
  readonly #reached = html("span", { class: "t4-key-reached" });
  readonly #skipped = html("span", { class: "t4-key-skipped" });
  readonly #count = html("span");
  readonly #problem = html("div", { class: "t4-problem", role: "alert" });
  /** For screen readers, as opening a node changes no sentence. */
  readonly #opened = html("div", { class: "t4-unseen", "aria-live": "polite" });
  readonly #resized = new ResizeObserver(() => this.#diagram.reveal());
  readonly #card: HTMLElement;
  #shown: Shown | null = null;

  constructor(place: Place) {
    this.#place = place;
    // The column can shrink in a narrow pane, but has its width in a row of widgets.
    this.element.style.cssText = "display:grid;grid-template-columns:minmax(180px,1000px)";
    this.#card = html(
      "div",
      { class: "t4-search", hidden: "" },
      html("div", { class: "t4-heading" }, this.#title, this.#panes.element, this.#about),
      html(
        "div",
        { class: "t4-panes" },
        this.#diagram.element,
        this.#source.element,
        this.#problem,
      ),
      this.#said.element,
      html(
        "div",
        { class: "t4-progress" },
        html("div", { class: "t4-key" }, this.#reached, this.#skipped, this.#count),
        this.#overview.element,
        this.#controls.element,
      ),
      this.#details.element,
      this.#opened,
    );
    this.#frame.root.append(this.#card);
    this.#turnTo("tree");
    this.#resized.observe(this.#diagram.element);
  }

  update(shown: Shown): void {
    const { timeline, index, focus, isBrowsing } = shown;
    const { script } = timeline;
    const before = this.#shown;
    this.#shown = shown;
    this.#card.hidden = false;
    if (timeline !== before?.timeline) {
      setText(this.#title, script.title);
      setText(this.#about, script.about);
      this.#said.reserve(longestSentences(script.steps));
      this.#skipped.hidden = script.landmark !== "Cut-off";
    }
    const step = timeline.step(index);
    this.#said.set(step.said);
    this.#card.dataset.step = step.kind;
    const number = (count: number) => count.toLocaleString("en");
    const cuts = script.landmarks.filter((each) => each <= index).length;
    setText(this.#reached, `Positions: ${number(timeline.nodesReached(index))}`);
    setText(this.#skipped, `Cut-offs: ${number(cuts)}`);
    setText(this.#count, `Step ${number(index)} of ${number(timeline.last)}`);
    setText(this.#problem, shown.problem);
    for (const part of [
      this.#details,
      this.#controls,
      this.#overview,
      this.#diagram,
      this.#source,
    ]) {
      part.update(shown);
    }
    if (before && focus !== before.focus && (isBrowsing || index === before.index)) {
      const card = this.#diagram.element.querySelector("[aria-current=true]");
      setText(this.#opened, `Ply ${focus.length}. ${card?.ariaLabel}.`);
    }
  }

  destroy(): void {
    this.#controls.pause();
    this.#resized.disconnect();
    this.#frame.destroy();
  }

  #turnTo(pane: "tree" | "code"): void {
    const [shown, gone] =
      pane === "tree" ? [this.#diagram, this.#source] : [this.#source, this.#diagram];
    showInstead(shown.element, gone.element);
    shown.reveal();
    this.#panes.update(pane);
  }

  #press(key: string): boolean {
    const focus = this.#shown?.focus ?? "";
    if (/^[1-7lr]$/.test(key)) this.#place.open(focus + key.toUpperCase());
    else if (key === "u" || key === "backspace") this.#place.open(focus.slice(0, -1));
    else if (key === "c") this.#turnTo(this.#source.element.hidden ? "code" : "tree");
    // The source scrolls by the arrows, and Space presses a button.
    else if (holdsFocus(this.#source.element) && /^arrow(up|down)/.test(key)) return false;
    else if (key === " " && this.element.querySelector("button:focus")) return false;
    else return this.#controls.press(key);
    return true;
  }
}

/** Of each kind, as measuring every sentence would take seconds. */
function longestSentences(steps: TreeStep[]): string[] {
  const longest = new Map<StepKind, string>();
  for (const { kind, said } of steps) {
    if (said.length > (longest.get(kind)?.length ?? 0)) longest.set(kind, said);
  }
  // Another of nearly that length may break its lines less well.
  return [...longest.values()].map((said) => `${said} and more`);
}
