// The element that `game/embedding.py` writes. It holds a still picture until its viewer is ready.

import { unpack } from "../bytes";
import { followSystemTheme } from "../theme";
import { fitHostFrame } from "./host-frame";

/** Python puts it before the code. */
declare const TAG: string;

const WIDTH_IN_A_CELL = "640px";

export interface Viewer {
  readonly element: HTMLElement;
  destroy(): void;
}

/** A custom element, as hosts copy, move and remove output, and run its script when they like. */
export function defineElement<Script>(open: (script: Script) => Viewer): void {
  if (customElements.get(TAG)) return;
  const isPage = document.querySelector("body > [data-t4-page]") !== null;
  if (isPage) followSystemTheme();

  class Embedded extends HTMLElement {
    #viewer: Viewer | null = null;

    async connectedCallback(): Promise<void> {
      if (this.#viewer) return;
      const script = await unpack<Script>(this.dataset.script ?? "");
      if (this.#viewer || !this.isConnected) return;
      this.#viewer = open(script);
      // With no width of its own, it would collapse where a host shrinks output to fit.
      const width = isPage ? "1fr" : WIDTH_IN_A_CELL;
      this.style.cssText = `display:grid;grid-template-columns:minmax(180px,${width})`;
      this.replaceChildren(this.#viewer.element);
      if (!isPage) fitHostFrame(this);
      // Only a page by itself: anywhere else the focus belongs to the host.
      if (isPage && window === top)
        this.querySelector<HTMLElement>(".t4-app")?.focus({ preventScroll: true });
    }

    disconnectedCallback(): void {
      // One that is only being moved keeps its place in the game.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#viewer?.destroy();
        this.#viewer = null;
      });
    }
  }
  customElements.define(TAG, Embedded);
}
