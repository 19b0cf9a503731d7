import { beforeEach, expect, test, vi } from "vitest";
import * as animate from "../src/board/animate";
import type { Drawing } from "../src/board/draw";
import { Sequence } from "../src/board/sequence";
import type { BoardState } from "../src/protocol";
import { boardAfter } from "./samples";

vi.mock("../src/board/animate");

const MOTION_MS = 100;
let motions: string[];
let falling: Set<object>;

beforeEach(() => {
  motions = [];
  falling = new Set();
  const move = (name: string) => {
    motions.push(name);
    return new Promise((done) => setTimeout(done, MOTION_MS));
  };
  vi.mocked(animate.turnBoard).mockImplementation((_, tilt) => move(`turn ${tilt}`));
  vi.mocked(animate.dropAllDiscs).mockImplementation(() => move("fall"));
  vi.mocked(animate.dropDisc).mockImplementation((_, color, [column]) => {
    const disc = { remove: () => void falling.delete(disc) } as SVGGElement;
    falling.add(disc);
    return { disc, landed: move(`${color} ${column}`) };
  });
});

function showing(start: string) {
  const drawing = { draw() {}, takeDiscs: () => new Map() } as unknown as Drawing;
  const arrived: [string, boolean][] = [];
  const revealed: string[] = [];
  const sequence = new Sequence(drawing, {
    changed() {},
    arrived: ({ id }, byOneMove) => void arrived.push([id, byOneMove]),
  });
  const show = (moves: string, changes: Partial<BoardState> = {}) =>
    sequence.show({ board: boardAfter(moves, changes), reveal: () => void revealed.push(moves) });
  show(start);
  revealed.length = 0;
  return { sequence, show, arrived, revealed };
}

test("moves play in order, and a tilt turns before its discs fall", async () => {
  const { sequence, show, revealed } = showing("");
  for (const moves of ["4", "4L", "4L2"]) show(moves);
  await vi.advanceTimersByTimeAsync(MOTION_MS);
  expect(motions).toEqual(["coral 4", "turn L"]);
  expect(revealed).toEqual(["4", "4L"]);
  await vi.runAllTimersAsync();
  expect(motions).toEqual(["coral 4", "turn L", "fall", "coral 2"]);
  expect([sequence.board?.id, sequence.isAtRest, falling.size]).toEqual(["4L2", true, 0]);
});

test("the same board again neither cuts a move short nor repeats it", async () => {
  const { sequence, show } = showing("");
  for (const moves of ["4", "4", "45", "45"]) show(moves);
  expect(sequence.playing?.move).toBe("4");
  await vi.runAllTimersAsync();
  expect(motions).toEqual(["coral 4", "gold 5"]);
});

test("a board that does not follow is jumped to, even in the middle of a tilt", async () => {
  const { sequence, show, arrived } = showing("4");
  show("4L");
  show("77");
  expect([sequence.board?.id, sequence.isAtRest]).toEqual(["77", true]);
  await vi.runAllTimersAsync();
  expect(motions).toEqual(["turn L"]);
  expect(arrived.at(-1)).toEqual(["77", false]);
});

test("a long backlog is skipped", () => {
  const { sequence, show } = showing("");
  for (const moves of ["1", "12", "123", "1234"]) show(moves);
  expect(sequence.board?.id).toBe("1");
  show("12345");
  expect([sequence.board?.id, sequence.isAtRest]).toEqual(["12345", true]);
});

test("the result is told only when the last disc has landed", async () => {
  const { show, revealed } = showing("121212");
  show("1212121", { turn: null });
  await vi.advanceTimersByTimeAsync(MOTION_MS - 1);
  expect(revealed).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(revealed).toEqual(["1212121"]);
});

test("with reduced motion nothing moves, but a move is still announced as one", async () => {
  vi.mocked(animate.prefersReducedMotion).mockReturnValue(true);
  const { sequence, show, arrived } = showing("");
  await sequence.anticipate("4", Promise.resolve());
  show("4");
  expect([motions, arrived]).toEqual([[], [["4", true]]]);
});

test.each([
  ["confirmed falls once", "4", ["coral 4"]],
  ["answered with another move gives way to it", "5", ["coral 4", "coral 5"]],
  ["refused is taken back", "", ["coral 4"]],
])("a drop that starts early and is %s", async (_, answer, expected) => {
  const { sequence, show } = showing("");
  void sequence.anticipate("4", new Promise((done) => setTimeout(() => done(show(answer)), 10)));
  expect([falling.size, sequence.isAtRest]).toEqual([1, false]);
  await vi.runAllTimersAsync();
  expect(motions).toEqual(expected);
  expect([sequence.board?.id, sequence.isAtRest, falling.size]).toEqual([answer, true, 0]);
});
