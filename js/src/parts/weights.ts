// The weights that a bot gave its moves, as bars that lie over the board and take no room.

import { Bars } from "../bare/bars";
import type { BoardView } from "../board";
import { html } from "../dom";
import type { PlayScreen } from "../protocol";
import "./weights.css";

/** Returns the function that draws them, in the colour of the player who has just moved. */
export function weightsOver({ field }: BoardView) {
  const bars = new Bars();
  const element = field.appendChild(html("div", {}, bars.drops, bars.tilts));
  return ({ overlay, board: { last } }: Pick<PlayScreen, "overlay" | "board">): void => {
    bars.update(overlay.bars);
    element.className = `t4-${last?.by}`;
  };
}
