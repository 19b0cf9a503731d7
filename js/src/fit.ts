// Tells the styles how a small screen is held, and keeps the game in view on it.

import { html } from "./dom";
import type { Catalog, Screen } from "./protocol";
import "./styles/fit.css";

/** Scrolls to the board, the words and the actions of the game that holds `part`. */
export function bringIntoView(part: Element): void {
  // It has no box in a widget on a large screen, so a notebook there never moves.
  part.closest(".t4-app")?.querySelector(".t4-first")?.scrollIntoView({ block: "nearest" });
}

export class Fit {
  /** Unseen, and as tall as the part of a panel that fits the screen. */
  readonly element = html("div", { class: "t4-first" });
  readonly #sideways = matchMedia("(height < 480px) and (width >= 480px)");
  readonly #upright: MediaQueryList;
  #shown = "";

  constructor(root: HTMLElement, host: Catalog["host"]) {
    // The site is one column on an upright tablet too.
    this.#upright = matchMedia(
      `(width < 620px)${host === "site" ? ",(orientation: portrait)" : ""}`,
    );
    // A notebook's frame is as tall as what it holds, and says nothing of the screen.
    if (host === "notebook" && window !== top) return;
    const follow = () => {
      if (this.#sideways.matches) root.dataset.fit = "side";
      else if (this.#upright.matches) root.dataset.fit = "up";
      else delete root.dataset.fit;
    };
    this.#sideways.onchange = this.#upright.onchange = follow;
    follow();
  }

  /** The control that changed the game may be far below the board. */
  update(screen: Screen & { board?: { id: unknown }; seats?: unknown }, asking: boolean): void {
    const shown = JSON.stringify([screen.kind, screen.board?.id, screen.seats]);
    if (asking && shown !== this.#shown) bringIntoView(this.element);
    this.#shown = shown;
  }

  destroy(): void {
    this.#sideways.onchange = this.#upright.onchange = null;
  }
}
