// The slider and the buttons that step through a game.

import { html, setEnabled } from "../dom";
import { playButton, type Step, StepButtons, showPlaying } from "../parts/steps";

export interface ControlsListener {
  stepped(step: Step): void;
  slid(path: string): void;
  toggledPlay(): void;
}

export class Controls {
  readonly element: HTMLElement;
  readonly #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  readonly steps: StepButtons;
  readonly #play: HTMLButtonElement;
  #line = "";
  #isDragging = false;

  constructor(listener: ControlsListener) {
    this.steps = new StepButtons((step) => listener.stepped(step));
    this.#play = playButton(() => listener.toggledPlay());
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
    const buttons = html("div", {}, ...this.steps.row(this.#play));
    this.element = html("div", { class: "t4-controls" }, this.#slider, buttons);
  }

  update(path: string, line: string): void {
    // A drag keeps to its variation, or the scale would change under the pointer.
    if (!this.#isDragging || !this.#line.startsWith(path)) this.#line = line;
    this.#slider.max = `${this.#line.length}`;
    this.#slider.value = `${path.length}`;
    this.#slider.setAttribute("aria-valuetext", `${path.length} of ${this.#line.length}`);
    this.steps.update(path !== "", path !== line);
    setEnabled(this.#play, line !== "");
  }

  setPlaying(isPlaying: boolean): void {
    showPlaying(this.#play, isPlaying);
  }
}
