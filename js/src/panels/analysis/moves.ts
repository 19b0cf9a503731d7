// The plain list of moves, and below it the rules, the person's results and the switch for threats.

import { drawShape } from "../../board/overlay";
import { html, setText, svg } from "../../dom";
import type { Send } from "../../link";
import { VARIANT_NAMES } from "../../names";
import { Switch } from "../../parts/choices";
import type { AnalysisScreen, MarkShape, MovesPane } from "../../protocol";
import type { PaneView } from "./pane";

export class MovesView implements PaneView<MovesPane> {
  readonly element: HTMLElement;
  readonly listSlot = html("div");
  readonly #variant = html("div");
  readonly #ownResults = html("div", { class: "t4-own-results t4-quiet" });
  readonly #threats: Switch;
  readonly #tiltKeys = [
    keyLine("label", "Sets up a winning tilt"),
    keyLine("dashed", "A tilt lines these up"),
  ];

  constructor(send: Send) {
    this.#threats = new Switch("Threats", (on) => send({ type: "setThreats", on }));
    const key = html(
      "div",
      { class: "t4-key", "aria-hidden": "true" },
      keyLine("disc", "Completes a four"),
      ...this.#tiltKeys,
    );
    const foot = html(
      "div",
      { class: "t4-foot t4-quiet" },
      this.#variant,
      this.#threats.element,
      key,
    );
    this.element = html("div", {}, this.listSlot, this.#ownResults, foot);
  }

  update(_: MovesPane, { variant, ownResults, showsThreats }: AnalysisScreen): void {
    setText(this.#variant, `${VARIANT_NAMES[variant]} rules`);
    setText(this.#ownResults, ownResults ?? "");
    this.#ownResults.hidden = ownResults === null;
    this.#threats.update(showsThreats);
    for (const line of this.#tiltKeys) line.hidden = variant === "classic";
  }
}

/** As `threat_marks` in `screen.py` marks each kind of threat. */
function keyLine(kind: MarkShape["kind"], meaning: string): HTMLElement {
  const half = kind === "dashed" ? 54 : 32;
  const color = kind === "disc" ? "coral" : "#ff6f61";
  const mark = drawShape({
    kind,
    color,
    spaces: [[4, 4]],
    ink: "#000",
    text: "↻",
    place: 0,
    count: 1,
  });
  const picture = svg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}` }, mark);
  return html("div", { class: "t4-inline" }, picture, meaning);
}
