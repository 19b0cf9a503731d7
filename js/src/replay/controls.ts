// The slider and the buttons that step through a game.

import { button, html, setEnabled } from "../dom";
import { icon } from "../icons";

const STEP_NAMES = { first: "First move", back: "Back", forward: "Forward", last: "Last move" };

export type StepName = keyof typeof STEP_NAMES;

export interface ControlsListener {
  stepped(step: StepName): void;
  slid(path: string): void;
  toggledPlay(): void;
}

export class Controls {
  readonly element: HTMLElement;
  readonly #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  readonly #steps: Record<StepName, HTMLButtonElement>;
  readonly #play: HTMLButtonElement;
  #line = "";
  #isDragging = false;

  constructor(listener: ControlsListener) {
    const step = (name: StepName) => {
      const label = { "aria-label": STEP_NAMES[name], title: STEP_NAMES[name] };
      const attributes = { class: "t4-button", "data-repeats": "", ...label };
      return button(attributes, () => listener.stepped(name), icon(name));
    };
    const [first, back, forward, last] = [
      step("first"),
      step("back"),
      step("forward"),
      step("last"),
    ];
    this.#steps = { first, back, forward, last };
    this.#play = button({ class: "t4-button t4-play" }, () => listener.toggledPlay());
    this.setPlaying(false);
    const slide = (isDragging: boolean) => {
      this.#isDragging = isDragging;
      listener.slid(this.#line.slice(0, this.#slider.valueAsNumber));
    };
    this.#slider.addEventListener("input", () => slide(true));
    // A drag that ends where it began brings no change.
    for (const end of ["change", "pointerup"])
      this.#slider.addEventListener(end, () => slide(false));
    // The frame leaves this key to a field, and a slider has no use for it.
    this.#slider.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) listener.toggledPlay();
    });
    const buttons = html("div", {}, first, back, this.#play, forward, last);
    this.element = html("div", { class: "t4-controls" }, this.#slider, buttons);
  }

  update(path: string, line: string): void {
    // A drag keeps to its variation, or the scale would change under the pointer.
    if (!this.#isDragging || !this.#line.startsWith(path)) this.#line = line;
    this.#slider.max = `${this.#line.length}`;
    this.#slider.value = `${path.length}`;
    this.#slider.setAttribute("aria-valuetext", `${path.length} of ${this.#line.length}`);
    const { first, back, forward, last } = this.#steps;
    for (const each of [first, back]) setEnabled(each, path !== "");
    for (const each of [forward, last]) setEnabled(each, path !== line);
    setEnabled(this.#play, line !== "");
  }

  setPlaying(isPlaying: boolean): void {
    const name = isPlaying ? "Pause" : "Play";
    if (this.#play.title === name) return;
    this.#play.title = name;
    this.#play.setAttribute("aria-label", name);
    this.#play.replaceChildren(icon(isPlaying ? "pause" : "play"));
  }
}
