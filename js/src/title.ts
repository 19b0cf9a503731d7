// On a page of our own, the title calls back a player who is waiting in another tab.

import type { Screen } from "./protocol";

export function showTurnInTitle(screen: Screen): void {
  const game = screen.kind === "online" ? screen.game : null;
  document.title = game?.board.legal.length || game?.asked ? "Your turn · Tilt Four" : "Tilt Four";
}
