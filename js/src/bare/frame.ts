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
    this.element = html("div", { "data-t4-part": PART }, this.root);
    shareStyles(document.head);
    // Only once it is in place can it tell that a host has put it in a shadow root.
    const placed = new ResizeObserver(() => {
      const root = this.element.getRootNode();
      if (root instanceof ShadowRoot) shareStyles(root);
    });
    placed.observe(this.element);
    this.#cleanUps = [
      () => placed.disconnect(),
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

/** One sheet serves all: with one for each, fifty boards would take seconds to show. */
function shareStyles(parent: HTMLHeadElement | ShadowRoot, styles = STYLES): void {
  const sheets = [...parent.querySelectorAll(`style[data-t4-styles="${PART}"]`)];
  if (sheets.some((sheet) => sheet.textContent === styles)) return;
  parent.append(html("style", { "data-t4-styles": PART }, styles));
}
