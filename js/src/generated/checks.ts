// Written by js/write_protocol.py. Change the Python types, and run it again.

import * as v from "valibot";

export const Farewell = v.picklist(["ended", "flood", "full", "redial", "replaced", "secret", "version"]);

export const Bye = v.object({
  type: v.literal("bye"),
  reason: Farewell,
});

export const Pong = v.object({
  type: v.literal("pong"),
});

export const Space = v.strictTuple([v.pipe(v.number(), v.safeInteger(), v.minValue(1), v.maxValue(7)), v.pipe(v.number(), v.safeInteger(), v.minValue(1), v.maxValue(7))]);

export const Line = v.strictTuple([Space, Space]);

export const Color = v.picklist(["coral", "gold"]);

export const Move = v.picklist(["1", "2", "3", "4", "5", "6", "7", "L", "R"]);

export const Picture = v.object({
  rows: v.pipe(v.array(v.pipe(v.string(), v.regex(/^[CG.]{7}$/))), v.minLength(6), v.maxLength(7)),
  lines: v.pipe(v.array(Line), v.maxLength(48)),
});

export const LastMove = v.object({
  from: v.pipe(v.string(), v.maxLength(40)),
  move: Move,
  by: Color,
  paths: v.pipe(v.string(), v.regex(/^([1-7]{2}){1,98}$/)),
  said: v.pipe(v.string(), v.maxLength(80)),
});

export const BoardState = v.object({
  rows: v.pipe(v.array(v.pipe(v.string(), v.regex(/^[CG.]{7}$/))), v.minLength(6), v.maxLength(7)),
  lines: v.pipe(v.array(Line), v.maxLength(48)),
  id: v.pipe(v.string(), v.maxLength(40)),
  turn: v.nullable(Color),
  legal: v.pipe(v.array(Move), v.maxLength(9)),
  landing: v.pipe(v.array(v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(7))), v.minLength(7), v.maxLength(7)),
  showTilts: v.boolean(),
  previews: v.record(Move, Picture),
  last: v.nullable(LastMove),
});

export const Seat = v.object({
  name: v.pipe(v.string(), v.maxLength(80)),
  opponent: v.nullable(v.pipe(v.string(), v.maxLength(40))),
  holdsTilt: v.nullable(v.boolean()),
});

export const Seats = v.object({
  coral: Seat,
  gold: Seat,
});

export const OnlineGame = v.object({
  board: BoardState,
  seats: Seats,
  status: v.pipe(v.string(), v.maxLength(200)),
  remark: v.pipe(v.string(), v.maxLength(200)),
  winner: v.nullable(Color),
  canUndo: v.boolean(),
  asked: v.nullable(v.picklist(["rematch", "undo"])),
  canRematch: v.boolean(),
});

export const State = v.object({
  type: v.literal("state"),
  revision: v.pipe(v.number(), v.safeInteger()),
  ack: v.nullable(v.pipe(v.string(), v.maxLength(64))),
  refusal: v.nullable(v.pipe(v.string(), v.maxLength(400))),
  start: v.pipe(v.string(), v.maxLength(200)),
  moves: v.pipe(v.string(), v.regex(/^[1-7LR]{0,51}$/)),
  hostIsAway: v.boolean(),
  game: OnlineGame,
  identity: v.optional(v.nullable(v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)))),
});

export const HostMessage = v.variant("type", [Bye, Pong, State]);
