// The slider, and the buttons and keys that step and jump through a search.

import { button, html, setEnabled, setText } from "../dom";
import { icon } from "../icons";
import { named, playButton, type Step, StepButtons, showPlaying, stepFrom } from "../parts/steps";
import type { Shown } from "./place";
import type { Timeline } from "./timeline";

const PLAY_MS = 900;
const KEY_NAMES = { arrowup: "↑", arrowdown: "↓", pageup: "Page Up", pagedown: "Page Down" };

type JumpKey = keyof typeof KEY_NAMES;
type Target = (timeline: Timeline, index: number) => number;

export class Controls {
  readonly element: HTMLElement;
  readonly #slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  readonly #targets = new Map<HTMLButtonElement, Target>();
  readonly #keys = new Map<string, HTMLButtonElement>();
  readonly #steps = new StepButtons((step) => this.#step(step), "step");
  readonly #play = playButton(() => this.#togglePlay());
  readonly #over = this.#jumps("arrowup", "arrowdown", "over");
  readonly #landmarks = this.#jumps("pageup", "pagedown", "landmark");
  readonly #go: (index: number) => void;
  #shown: Shown | null = null;
  #timer: number | null = null;
  #playedTo = 0;

  constructor(go: (index: number) => void) {
    this.#go = go;
    this.#slider.addEventListener("input", () => go(this.#slider.valueAsNumber));
    // The frame leaves these keys to a field, but they should do here what they do elsewhere.
    this.#slider.addEventListener("keydown", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
      const isHeldSpace = event.repeat && event.key === " ";
      if (isHeldSpace || (isPlain && this.press(event.key.toLowerCase()))) event.preventDefault();
    });
    const steps = html("div", { class: "t4-steps" }, ...this.#steps.row(this.#play));
    this.#keys.set(" ", this.#play);
    const buttons = html("div", {}, steps, this.#over.element, this.#landmarks.element);
    this.element = html("div", { class: "t4-controls" }, this.#slider, buttons);
  }

  update(shown: Shown): void {
    const { timeline, index, isBrowsing } = shown;
    if (timeline !== this.#shown?.timeline) {
      this.#over.name(timeline.script.countsVisits ? "Simulation" : "Subtree");
      this.#landmarks.name(timeline.script.landmark);
    }
    // Any other change of place ends the playing.
    if (timeline !== this.#shown?.timeline || index !== this.#playedTo || isBrowsing) this.pause();
    this.#shown = shown;
    this.#slider.max = `${timeline.last}`;
    this.#slider.value = `${index}`;
    this.#slider.setAttribute("aria-valuetext", `${index} of ${timeline.last}`);
    this.#steps.update(index > 0, index < timeline.last);
    for (const [element, target] of this.#targets) {
      setEnabled(element, timeline.within(target(timeline, index)) !== index);
    }
    setEnabled(this.#play, timeline.last > 0);
  }

  /** Takes a key, and says whether it is one of these controls'. */
  press(key: string): boolean {
    this.#keys.get(key)?.click();
    return this.#keys.has(key) || this.#steps.press(key);
  }

  pause(): void {
    if (this.#timer === null) return;
    clearTimeout(this.#timer);
    this.#timer = null;
    showPlaying(this.#play, false);
  }

  #step(step: Step): void {
    if (!this.#shown) return;
    const { timeline, index } = this.#shown;
    const to = stepFrom(index, step, timeline.last);
    if (to !== index) this.#go(to);
  }

  #button(key: string, picture: Node, target: Target): HTMLButtonElement {
    const jump = () => this.#shown && this.#go(target(this.#shown.timeline, this.#shown.index));
    const element = button({ class: "t4-button", "data-repeats": "" }, jump, picture);
    this.#targets.set(element, target);
    this.#keys.set(key, element);
    return element;
  }

  /** Two buttons, with the name of what they jump by between them. */
  #jumps(backKey: JumpKey, forwardKey: JumpKey, how: "over" | "landmark") {
    const back = this.#button(backKey, icon("back"), (all, index) => all[how](index, -1));
    const forward = this.#button(forwardKey, icon("forward"), (all, index) => all[how](index, 1));
    const label = html("span", { "aria-hidden": "true" });
    const name = (text: string) => {
      setText(label, text);
      named(back, `Previous ${text.toLowerCase()}`, KEY_NAMES[backKey]);
      named(forward, `Next ${text.toLowerCase()}`, KEY_NAMES[forwardKey]);
    };
    return { name, element: html("div", { class: "t4-jumps" }, back, label, forward) };
  }

  #togglePlay(): void {
    if (!this.#shown) return;
    const { timeline, index } = this.#shown;
    if (this.#timer !== null) this.pause();
    else this.#playFrom(index === timeline.last ? 0 : index + 1, timeline.last);
  }

  #playFrom(index: number, last: number): void {
    this.#playedTo = index;
    this.#timer = index < last ? setTimeout(() => this.#playFrom(index + 1, last), PLAY_MS) : null;
    showPlaying(this.#play, index < last);
    this.#go(index);
  }
}
