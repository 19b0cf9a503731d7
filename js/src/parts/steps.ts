// The buttons and keys that step through a game or a search, and the button that plays it.

import { button, setEnabled } from "../dom";
import { icon } from "../icons";

export type Step = "first" | "back" | "forward" | "last";

const KEYS = new Map<string, Step>([
  ["home", "first"],
  ["arrowleft", "back"],
  ["arrowright", "forward"],
  ["end", "last"],
]);

export class StepButtons {
  readonly first: HTMLButtonElement;
  readonly back: HTMLButtonElement;
  readonly forward: HTMLButtonElement;
  readonly last: HTMLButtonElement;
  readonly #take: (step: Step) => void;

  constructor(take: (step: Step) => void, unit = "move") {
    this.#take = take;
    const make = (step: Step, name: string, key: string) => {
      const element = button({ class: "t4-button", "data-repeats": "" }, () => take(step));
      element.append(icon(step));
      return named(element, name, key);
    };
    this.first = make("first", `First ${unit}`, "Home");
    this.back = make("back", "Back", "←");
    this.forward = make("forward", "Forward", "→");
    this.last = make("last", `Last ${unit}`, "End");
  }

  /** In their order, with any others in the middle. */
  row(...middle: HTMLElement[]): HTMLElement[] {
    return [this.first, this.back, ...middle, this.forward, this.last];
  }

  update(canGoBack: boolean, canGoForward: boolean): void {
    for (const each of [this.first, this.back]) setEnabled(each, canGoBack);
    for (const each of [this.forward, this.last]) setEnabled(each, canGoForward);
  }

  press(key: string): boolean {
    const step = KEYS.get(key);
    // Not through the buttons, which are a step behind when keys come quickly.
    if (step) this.#take(step);
    return !!step;
  }
}

/** Where a step leads from `index`, among the places from 0 to `last`. */
export function stepFrom(index: number, step: Step, last: number): number {
  const places = { first: 0, back: index - 1, forward: index + 1, last };
  return Math.min(Math.max(places[step], 0), last);
}

export function playButton(toggle: () => void): HTMLButtonElement {
  const element = button({ class: "t4-button t4-play" }, toggle);
  showPlaying(element, false);
  return element;
}

export function showPlaying(element: HTMLButtonElement, isPlaying: boolean): void {
  const name = isPlaying ? "Pause" : "Play";
  if (element.getAttribute("aria-label") === name) return;
  named(element, name, "Space").replaceChildren(icon(isPlaying ? "pause" : "play"));
}

/** For a button that shows only an icon. Its tooltip also gives the key. */
export function named(element: HTMLButtonElement, name: string, key: string): HTMLButtonElement {
  element.setAttribute("aria-label", name);
  element.title = `${name} (${key})`;
  return element;
}
