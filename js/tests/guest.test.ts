import { beforeEach, expect, test, vi } from "vitest";
import { Guest } from "../src/online/guest";
import { dataChannel, type LineListener, webSocket } from "../src/online/lines";
import { BEAT_MS, FAREWELL_MS, GOODBYE, PING } from "../src/online/wire";
import { ANALYSIS, gameAfter, LINK, SECRET, snapshot } from "./samples";

vi.mock("../src/online/lines");
vi.mock("peerjs", () => ({}));

const MOVE = { type: "move", move: "4" } as const;
let lines: FakeLine[];

class FakeLine {
  awaits = null;
  isClosed = false;
  /** Apart from pings. */
  readonly sent: Record<string, unknown>[] = [];

  constructor(
    readonly isDirect: boolean,
    readonly listener: LineListener,
  ) {
    lines.push(this);
  }

  send(text: string) {
    if (text !== PING) this.sent.push(JSON.parse(text));
  }

  close() {
    this.isClosed = true;
  }

  hear(message: object) {
    this.listener.heard(this, JSON.stringify(message));
  }

  hearState(moves: string, changes = {}) {
    const state = { type: "state", revision: moves.length, ack: null, refusal: null, start: "" };
    this.hear({ ...state, moves, hostIsAway: false, game: gameAfter(moves), ...changes });
  }
}

beforeEach(() => {
  lines = [];
  const stored = new Map();
  vi.stubGlobal("localStorage", {
    getItem: stored.get.bind(stored),
    setItem: stored.set.bind(stored),
  });
  vi.stubGlobal("location", { protocol: "http:" });
  vi.stubGlobal("RTCPeerConnection", class {});
  vi.mocked(dataChannel).mockImplementation((_, listener) => new FakeLine(true, listener));
  vi.mocked(webSocket).mockImplementation((_, listener) => new FakeLine(false, listener));
});

function dialling(link = LINK) {
  const report = vi.fn();
  return { guest: new Guest(link, { changed() {}, report }), report };
}

function seated() {
  const parts = dialling();
  lines[0].hearState("12");
  return parts;
}

test("it says hello with the secret, and asks for the same seat after a reload", () => {
  dialling();
  dialling();
  for (const line of lines) line.listener.opened(line);
  expect(lines[0].sent).toMatchObject([{ type: "hello", secret: SECRET }]);
  expect(lines[1].sent).toEqual(lines[0].sent);
});

test.each([".", ")", ").", "%29", "\u201d", ">", ".Come!"])("a link may end with %s", (ending) => {
  dialling(LINK + ending);
  lines[0].listener.opened(lines[0]);
  expect(lines[0].sent).toMatchObject([{ type: "hello", secret: SECRET }]);
});

test.each(["http://127.0.0.1:9/", `${LINK.slice(0, -1)}.`, `${LINK}0`])(
  "%s dials nothing",
  (link) => {
    const { guest } = dialling(link);
    expect([guest.screen.connection.state, lines]).toEqual(["closed", []]);
  },
);

test("a channel that hangs gives way to the kernel's socket after three seconds", () => {
  const { guest } = dialling();
  vi.advanceTimersByTime(2999);
  expect(lines).toHaveLength(1);
  vi.advanceTimersByTime(1);
  lines[1].hearState("");
  expect(guest.screen.connection.text).toBe("Connected, through your friend's computer.");
  expect(lines.map(({ isClosed }) => isClosed)).toEqual([true, false]);
});

test("one move at a time goes to the host, and waits for its own answer", async () => {
  const { guest } = seated();
  const answered = guest.send(MOVE, "online");
  await guest.send({ type: "move", move: "5" }, "online");
  lines[0].hearState("12", { ack: "another" });
  expect(lines[0].sent).toMatchObject([{ ...MOVE, revision: 2 }]);
  vi.advanceTimersByTime(BEAT_MS);
  expect(guest.notices).toMatchObject([{ level: "busy" }]);
  lines[0].hearState("124", { ack: lines[0].sent[0].id });
  await answered;
  expect([guest.isAsking, guest.notices, guest.screen.game?.board.id]).toEqual([false, [], "124"]);
});

test("leaving, and moves in a review, are for the guest's own kernel", () => {
  const { guest } = seated();
  expect(guest.send({ type: "leave" }, "online")).toBeNull();
  expect(guest.send(MOVE, "analysis")).toBeNull();
});

test("after silence it locks the board, dials again, and repeats the unanswered move", () => {
  const { guest } = seated();
  void guest.send(MOVE, "online");
  vi.advanceTimersByTime(3 * BEAT_MS);
  expect(guest.screen.connection.state).toBe("connected");
  vi.advanceTimersByTime(BEAT_MS);
  expect([guest.screen.connection.state, guest.screen.game?.board.legal]).toEqual(["lost", []]);
  vi.advanceTimersByTime(BEAT_MS);
  lines[1].hearState("12");
  expect(lines[1].sent).toEqual(lines[0].sent);
});

test("a malformed state is dropped, with a notice until the next good one", () => {
  const { guest } = seated();
  lines[0].hearState("124", { game: gameAfter("124", { status: "x".repeat(5000) }) });
  expect(guest.screen.game?.board.id).toBe("12");
  expect(guest.notices[0].text).toContain("made no sense");
  lines[0].hearState("124");
  expect(guest.notices).toEqual([]);
});

test.each([
  ["ended", "closed", 1],
  ["redial", "lost", 2],
])("the farewell %s leaves it %s", (reason, state, dialled) => {
  const { guest } = seated();
  lines[0].hear({ type: "bye", reason });
  vi.advanceTimersByTime(BEAT_MS);
  expect([guest.screen.connection.state, lines.length]).toEqual([state, dialled]);
});

test("its own kernel hears of each change to the game once", () => {
  const { report } = seated();
  lines[0].hearState("12");
  lines[0].hear({ type: "bye", reason: "ended" });
  expect(report.mock.calls).toMatchObject([
    [{ moves: "12", phase: "playing" }],
    [{ moves: "12", phase: "out" }],
  ]);
});

test("its own kernel hears the game's identity, which an older host does not send", () => {
  const { report } = seated();
  lines[0].hearState("12", { identity: SECRET });
  lines[0].hearState("124", { identity: "" });
  expect(report.mock.calls.map(([{ identity }]) => identity)).toEqual([undefined, SECRET]);
});

test("a seat that is in use is asked for again only by the person", () => {
  const { guest } = dialling();
  lines[0].hear({ type: "bye", reason: "full" });
  vi.advanceTimersByTime(10 * BEAT_MS);
  expect(lines).toHaveLength(1);
  guest.notices[0].retry?.();
  lines[1].hearState("12");
  expect([guest.screen.connection.state, guest.notices]).toEqual(["connected", []]);
});

test("during a review the screen is left alone, and a rematch offer is a notice", () => {
  const { guest } = seated();
  lines[0].hearState("12", { game: gameAfter("12", { asked: "rematch" }) });
  const { screen, notices } = guest.overlay(snapshot({ screen: ANALYSIS }));
  expect(screen).toBe(ANALYSIS);
  expect(notices[0].text).toContain("offers a rematch");
  expect(guest.overlay(snapshot()).screen).toEqual(guest.screen);
});

test.each([
  [true, [JSON.parse(GOODBYE)]],
  [false, []],
])("closing says goodbye only if it is for good: %s", (forGood, sent) => {
  seated().guest.close(forGood);
  vi.advanceTimersByTime(FAREWELL_MS);
  expect([lines[0].sent, lines[0].isClosed, vi.getTimerCount()]).toEqual([sent, true, 0]);
});
