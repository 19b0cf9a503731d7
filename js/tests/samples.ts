// What Python would send, for the tests to vary.

import type { BoardState, Move, OnlineGame, Screen, Snapshot } from "../src/protocol";

export const SECRET = "0123456789abcdef0123456789abcdef";
export const LINK = `http://127.0.0.1:9/#secret=${SECRET}`;

/** Its id is its moves. The discs are left out, as nothing under test reads them. */
export function boardAfter(moves: string, changes: Partial<BoardState> = {}): BoardState {
  const move = moves.at(-1) as Move | undefined;
  const [by, turn] = moves.length % 2 ? (["coral", "gold"] as const) : (["gold", "coral"] as const);
  const paths = move === "L" || move === "R" ? "4171" : `${move}1`;
  return {
    id: moves,
    rows: Array(7).fill("......."),
    lines: [],
    turn,
    legal: ["1", "2", "3", "4", "5", "6", "7"],
    landing: Array(7).fill(1),
    showTilts: true,
    previews: {},
    last: move ? { from: moves.slice(0, -1), move, by, paths, said: move } : null,
    ...changes,
  };
}

export function gameAfter(moves: string, changes: Partial<OnlineGame> = {}): OnlineGame {
  const seat = { name: "Someone", opponent: null, holdsTilt: true };
  return {
    board: boardAfter(moves),
    seats: { coral: seat, gold: seat },
    status: "Your turn.",
    remark: "",
    winner: null,
    asked: null,
    canUndo: false,
    canRematch: false,
    ...changes,
  };
}

export const ONLINE: Screen = {
  kind: "online",
  game: null,
  connection: { state: "lost", text: "" },
  invite: null,
};
export const ANALYSIS = { kind: "analysis" } as Screen;

export function snapshot(changes: Partial<Snapshot> = {}): Snapshot {
  return {
    revision: 0,
    modeSince: 0,
    ack: null,
    pending: false,
    tab: "friend",
    back: null,
    notices: [],
    screen: ONLINE,
    wiring: null,
    ...changes,
  };
}
