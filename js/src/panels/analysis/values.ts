// Each move's value, over its column and at its tilt button.

import { TILT_NAMES } from "../../board/input";
import { html, redrawer } from "../../dom";
import type { AnalysisScreen, Move, Value } from "../../protocol";

type Found = AnalysisScreen["values"];

export class Values {
  readonly drops = html("div", { class: "t4-values t4-drop-values" });
  readonly tilts = html("div", { class: "t4-values t4-tilt-values" });
  readonly #drawDrops = redrawer<Found>(this.drops, (values) =>
    [..."1234567"].map((drop) => chip(`Column ${drop}`, values[drop as Move])),
  );
  readonly #drawTilts = redrawer<Found>(this.tilts, (values) =>
    (["L", "R"] as const).map((tilt) => chip(TILT_NAMES[tilt], values[tilt])),
  );

  update({ values }: AnalysisScreen): void {
    this.#drawDrops(values);
    this.#drawTilts(values);
  }
}

function chip(name: string, value: Value | undefined): HTMLElement {
  if (!value) return html("div");
  const label = `${name}: ${value.words}${value.best ? ", the best move" : ""}`;
  return html(
    "div",
    {
      class: `t4-value t4-${value.tone}${value.best ? " t4-best" : ""}`,
      role: "img",
      "aria-label": label,
      title: label,
    },
    html("span", {}, `${value.brief} `),
    html("b", {}, value.count),
  );
}
