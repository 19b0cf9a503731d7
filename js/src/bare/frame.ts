// The outermost element of a small widget: its styles, its theme and its keys.

import { ignoreRepeatedClicks } from "../clicks";
import { html } from "../dom";
import { captureKeys, type KeyHandler, keepFocus } from "../keys";
import { followHostTheme } from "../theme";
import "../board"; // its styles come first, as the others override them

export class Frame {
  readonly root: HTMLElement;
  readonly element: HTMLElement;
  readonly #cleanUps: (() => void)[];

  constructor(name: string, press: KeyHandler) {
    this.root = html("div", { class: "t4-app", role: "group", "aria-label": name, tabindex: -1 });
    this.element = html("div", { "data-t4-part": PART }, html("style", {}, STYLES), this.root);
    this.#cleanUps = [
      followHostTheme(this.root),
      keepFocus(this.root),
      captureKeys(this.root, press),
    ];
    ignoreRepeatedClicks(this.root, () => false);
  }

  destroy(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.element.remove();
  }
}
