// What a guest accepts from a host. Anything else is dropped, and texts are only ever texts.

import * as v from "valibot";
import { LARGEST_STATE } from "./wire";

const text = (longest: number) => v.pipe(v.string(), v.maxLength(longest));
const matching = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern));
const upTo = <Item extends v.GenericSchema>(most: number, item: Item) =>
  v.pipe(v.array(item), v.maxLength(most));

const color = v.picklist(["coral", "gold"]);
const move = v.picklist(["1", "2", "3", "4", "5", "6", "7", "L", "R"]);
const coordinate = v.picklist([1, 2, 3, 4, 5, 6, 7]);
const space = v.strictTuple([coordinate, coordinate]);
const picture = {
  rows: v.pipe(upTo(7, matching(/^[CG.]{7}$/)), v.minLength(6)),
  lines: upTo(48, v.strictTuple([space, space])),
};
const board = v.object({
  ...picture,
  id: text(40),
  turn: v.nullable(color),
  legal: upTo(9, move),
  landing: v.pipe(v.array(v.picklist([0, 1, 2, 3, 4, 5, 6, 7])), v.length(7)),
  showTilts: v.boolean(),
  previews: v.object({ L: v.optional(v.object(picture)), R: v.optional(v.object(picture)) }),
  last: v.nullable(
    v.object({
      from: text(40),
      move,
      by: color,
      paths: matching(/^([1-7]{2}){1,98}$/),
      said: text(80),
    }),
  ),
});
const seat = v.object({ name: text(40), opponent: v.null(), holdsTilt: v.nullable(v.boolean()) });

const state = v.object({
  type: v.literal("state"),
  revision: v.pipe(v.number(), v.safeInteger()),
  ack: v.nullable(text(64)),
  refusal: v.nullable(text(400)),
  start: text(200),
  moves: matching(/^[1-7LR]{0,51}$/),
  hostIsAway: v.boolean(),
  game: v.object({
    board,
    seats: v.object({ coral: seat, gold: seat }),
    status: text(200),
    remark: text(200),
    winner: v.nullable(color),
    asked: v.nullable(v.picklist(["undo", "rematch"])),
    canUndo: v.boolean(),
    canRematch: v.boolean(),
  }),
});

const message = v.variant("type", [
  state,
  v.object({ type: v.literal("pong") }),
  v.object({
    type: v.literal("bye"),
    reason: v.picklist(["secret", "full", "version", "ended", "replaced", "flood", "redial"]),
  }),
]);

export type State = v.InferOutput<typeof state>;
export type HostMessage = v.InferOutput<typeof message>;

export function readHostMessage(data: unknown): HostMessage | null {
  if (typeof data !== "string" || data.length > LARGEST_STATE) return null;
  try {
    return v.parse(message, JSON.parse(data));
  } catch {
    return null;
  }
}
