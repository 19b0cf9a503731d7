import { expect, test, vi } from "vitest";
import { Link } from "../src/link";
import type { Message, Snapshot } from "../src/protocol";
import { snapshot } from "./samples";

function attached(first: Partial<Snapshot> = {}) {
  const sent: Message[] = [];
  const transmit = vi.fn((message: Message) => void sent.push(message));
  const link = new Link(snapshot(first), transmit);
  const view = { health: "", asking: false, revision: -1 };
  const detach = link.attach(({ revision }, health, asking) => {
    Object.assign(view, { revision, health, asking });
  });
  sent.length = 0;
  const answer = (revision: number) => link.receive(snapshot({ revision, ack: sent.at(-1)?.id }));
  return { link, sent, view, transmit, detach, answer, types: () => sent.map(({ type }) => type) };
}

test("commands go one at a time, each with the revision that answered the last", async () => {
  const { link, sent, view, answer } = attached();
  const settled = vi.fn(() => view.revision);
  void link.send({ type: "move", move: "4" }).then(settled);
  void link.send({ type: "move", move: "5" });
  await vi.advanceTimersByTimeAsync(10);
  expect(sent).toMatchObject([{ move: "4", revision: 0 }]);
  expect(settled).not.toHaveBeenCalled();

  answer(1);
  await vi.advanceTimersByTimeAsync(0);
  expect(settled).toHaveReturnedWith(1);
  expect(sent[1]).toMatchObject({ move: "5", revision: 1 });
  expect(view.asking).toBe(true);
  answer(2);
  expect(view.asking).toBe(false);
});

test("an answer to another page is not taken for this page's", () => {
  const [ours, theirs] = [attached(), attached()];
  for (const { link } of [ours, theirs]) void link.send({ type: "undo" });
  ours.link.receive(snapshot({ ack: theirs.sent[0].id }));
  expect(ours.view.asking).toBe(true);
});

test("a change from elsewhere drops the moves typed ahead, and nothing else", () => {
  const { link, answer, types } = attached();
  void link.send({ type: "hint" });
  void link.send({ type: "move", move: "5" });
  void link.send({ type: "newGame" });
  link.receive(snapshot({ revision: 1 }));
  answer(1);
  expect(types()).toEqual(["hint", "newGame"]);
});

test("a held arrow key gets only eight steps ahead", () => {
  const { link, sent, answer } = attached();
  for (let count = 0; count < 20; count++) void link.send({ type: "step", to: "back" });
  for (let revision = 1; revision <= 20; revision++) answer(revision);
  expect(sent).toHaveLength(1 + 8);
});

test("a late answer shows as waiting, then silent, and a poll's answer makes up for it", () => {
  const { link, view, answer, types } = attached();
  void link.send({ type: "undo" });
  vi.advanceTimersByTime(999);
  expect(view.health).toBe("ok");
  vi.advanceTimersByTime(1);
  expect(view.health).toBe("waiting");
  vi.advanceTimersByTime(6000);
  expect(view.health).toBe("silent");
  expect(types()).toEqual(["undo", "poll", "poll", "poll"]);
  answer(1);
  expect(view).toMatchObject({ health: "ok", asking: false });
});

test("it polls only while work is pending and a view is attached", () => {
  const { link, detach, types } = attached({ pending: true });
  vi.advanceTimersByTime(700);
  link.receive(snapshot());
  vi.advanceTimersByTime(60_000);
  link.receive(snapshot({ pending: true }));
  detach();
  vi.advanceTimersByTime(60_000);
  expect(types()).toEqual(["poll", "detach"]);
});

test("a refresh awaits no answer", async () => {
  const { link, view, types } = attached();
  await link.send({ type: "refresh" });
  vi.advanceTimersByTime(60_000);
  expect(types()).toEqual(["refresh"]);
  expect(view).toMatchObject({ health: "ok", asking: false });
});

test("when the kernel has gone, every command is given up and polls end", async () => {
  const { link, view, transmit } = attached();
  const commands = [link.send({ type: "undo" }), link.send({ type: "redo" })];
  transmit.mockImplementation(() => {
    throw new Error("Cannot send");
  });
  vi.advanceTimersByTime(1000);
  await Promise.all(commands);
  expect(view).toMatchObject({ health: "gone", asking: false });
  expect(vi.getTimerCount()).toBe(0);
});
