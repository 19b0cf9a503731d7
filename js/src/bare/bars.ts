// Weights, as bars over the columns and beside the tilts. The overlay's words describe them.

import { html, redrawer } from "../dom";
import { icon } from "../icons";
import type { Bar } from "../protocol";

export class Bars {
  readonly drops = html("div", { class: "t4-bars t4-drop-bars", "aria-hidden": "true" });
  readonly tilts = html("div", { class: "t4-bars t4-tilt-bars", "aria-hidden": "true" });
  readonly #drawDrops = redrawer<Bar[]>(this.drops, (bars) => row([..."1234567"], bars));
  readonly #drawTilts = redrawer<Bar[]>(this.tilts, (bars) => row(["L", "R"], bars));

  update(bars: Bar[]): void {
    this.#drawDrops(bars);
    this.#drawTilts(bars);
  }
}

/** Empty unless one of these moves has a weight. */
function row(moves: string[], bars: Bar[]): HTMLElement[] {
  const found = moves.map((move) => bars.find((bar) => bar.move === move));
  return found.some(Boolean) ? found.map(cell) : [];
}

function cell(bar: Bar | undefined): HTMLElement {
  if (!bar) return html("div");
  const element = html("div", { "data-move": bar.move }, html("span", {}, bar.text), html("i"));
  if (bar.move === "L" || bar.move === "R") element.prepend(icon(bar.move));
  element.style.setProperty("--t4-share", `${bar.share}`);
  return element;
}
