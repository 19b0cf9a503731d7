import { html } from "../dom";
import { icon } from "../icons";
import type { Color } from "../protocol";
import "./token.css";

/** The last move of `path`, as a disc of its player's colour. */
export function token(path: string, color: Color): HTMLElement {
  const move = path.slice(-1);
  const face =
    move === "L" || move === "R"
      ? [icon(move), html("span", { class: "t4-unseen" }, move)]
      : [move];
  return html("b", { class: `t4-token t4-${color}` }, ...face);
}
