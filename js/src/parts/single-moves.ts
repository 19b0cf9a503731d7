import type { MoveHandler } from "../board";
import type { Send } from "../link";

/** Sends one move at a time, so that a double click cannot answer a reply that nobody has seen. */
export function singleMoves(send: Send): MoveHandler {
  let isAwaited = false;
  return (move) => {
    if (isAwaited) return null;
    isAwaited = true;
    return send({ type: "move", move }).then(() => {
      isAwaited = false;
    });
  };
}
