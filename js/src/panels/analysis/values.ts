// Each move's value, over its column and at its tilt button.

import { TILT_NAMES } from "../../board/input";
import { html, redrawer } from "../../dom";
import type { AnalysisScreen, Move, Value } from "../../protocol";

type Found = AnalysisScreen["values"];

export class Values {
  readonly drops = html("div", { class: "t4-values t4-drop-values" });
  readonly tilts = html("div", { class: "t4-values t4-tilt-values" });
  readonly #drawDrops = redrawer<Found>(this.drops, (values) =>
    [..."1234567"].map((drop) => chip(`Column ${drop}`, values[drop as Move], true)),
  );
  readonly #drawTilts = redrawer<Found>(this.tilts, (values) =>
    (["L", "R"] as const).map((tilt) => chip(TILT_NAMES[tilt], values[tilt], false)),
  );

  update({ values }: AnalysisScreen): void {
    this.#drawDrops(values);
    this.#drawTilts(values);
  }
}

function chip(name: string, value: Value | undefined, isNarrow: boolean): HTMLElement {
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
    ...(isNarrow ? [stack(value.lines), stack(value.brief)] : [value.lines.join(" ")]),
  );
}

function stack(lines: string[]): HTMLElement {
  return html("div", {}, ...lines.map((line) => html("div", {}, `${line} `)));
}
