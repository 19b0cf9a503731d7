import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { Registration } from "../src/online/registration";
import { Relay } from "../src/online/relay";
import { BEAT_MS, FAREWELL_MS, farewell, PING, PONG } from "../src/online/wire";
import type { HostWiring, Report } from "../src/protocol";
import { LINK } from "./samples";

vi.mock("../src/online/registration");
vi.mock("peerjs", () => ({}));

const HOST: HostWiring = {
  role: "host",
  link: LINK,
  attempt: 0,
  token: "t",
  endsWithPage: false,
  channels: {},
};

class Channel extends EventEmitter {
  open = true;
  serialization = "raw";
  readonly sent: string[] = [];

  send(text: string) {
    this.sent.push(text);
  }

  close() {
    this.open = false;
  }
}

function hosting(endsWithPage = false) {
  const page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("RTCPeerConnection", class {});
  const reports: Report[] = [];
  const relay = new Relay(
    { ...HOST, endsWithPage },
    { changed() {}, report: (report) => void reports.push(report) },
  );
  const [, , broker] = vi.mocked(Registration).mock.calls[0];
  const call = (changes = {}) => {
    const channel = Object.assign(new Channel(), changes);
    broker.called(channel as never);
    return channel;
  };
  const messages = () => reports.filter((report) => report.type === "channelMessage");
  /** As the kernel would, to the channel that spoke first. */
  const tell = (text: string, hangUp = false) =>
    relay.follow({ ...HOST, channels: { [messages()[0].channel]: { text, hangUp } } });
  const seat = () => {
    const channel = call();
    channel.emit("data", "hello");
    tell("state");
    return channel;
  };
  return { relay, page, broker, reports, call, messages, tell, seat };
}

test("messages pass both ways, and each of the kernel's goes out once", () => {
  const { messages, tell, seat } = hosting();
  const guest = seat();
  tell("state");
  tell("next");
  expect(messages()).toMatchObject([{ text: "hello" }]);
  expect(guest.sent).toEqual(["state", "next"]);
});

test("a ping is answered without the kernel", () => {
  const { call, messages } = hosting();
  const guest = call();
  guest.emit("data", PING);
  expect([guest.sent, messages()]).toEqual([[PONG], []]);
});

test("pings count towards the limit of ten messages a second, in bursts of forty", () => {
  const guest = hosting().seat();
  const ping = (count: number) => {
    for (let sent = 0; sent < count; sent++) guest.emit("data", PING);
  };
  ping(40);
  vi.advanceTimersByTime(BEAT_MS);
  ping(30);
  expect(guest.sent).toEqual(["state", ...Array(60).fill(PONG), farewell("flood")]);
});

test("the kernel gets only short, well-formed text", () => {
  const { call, messages } = hosting();
  const guest = call();
  for (const data of ["x".repeat(5000), "a\ud800", new ArrayBuffer(4)]) guest.emit("data", data);
  expect(messages().map(({ text }) => text)).toEqual(["x".repeat(1025), "a?", ""]);
  expect(call({ serialization: "binary" }).open).toBe(false);
});

test("the kernel's last message has time to leave before the channel closes", () => {
  const { tell, seat } = hosting();
  const guest = seat();
  tell("bye", true);
  expect([guest.sent.at(-1), guest.open]).toEqual(["bye", true]);
  vi.advanceTimersByTime(FAREWELL_MS);
  expect(guest.open).toBe(false);
});

test("a guest whom the kernel has forgotten is told to dial again", () => {
  const { relay, seat } = hosting();
  const guest = seat();
  relay.follow(HOST);
  vi.advanceTimersByTime(FAREWELL_MS);
  expect([guest.sent.at(-1), guest.open]).toEqual([farewell("redial"), false]);
});

test("pings keep a channel open, and silence closes it and is reported", () => {
  const { reports, seat } = hosting();
  const guest = seat();
  vi.advanceTimersByTime(3 * BEAT_MS);
  guest.emit("data", PING);
  vi.advanceTimersByTime(3 * BEAT_MS);
  expect(guest.open).toBe(true);
  vi.advanceTimersByTime(BEAT_MS);
  expect(guest.open).toBe(false);
  expect(reports.at(-1)).toMatchObject({ type: "openChannels", open: [] });
});

test("channels without a seat share one allowance, which leaves the guest's alone", () => {
  const { call, messages, seat } = hosting();
  const guest = seat();
  vi.advanceTimersByTime(BEAT_MS);
  const strangers = [call(), call()];
  for (const each of strangers) for (let count = 0; count < 40; count++) each.emit("data", "x");
  guest.emit("data", "move");
  expect(strangers[1].sent).toEqual([farewell("flood")]);
  expect(messages().filter(({ text }) => text === "x")).toHaveLength(40);
  expect(messages().at(-1)?.text).toBe("move");
});

test("with too many channels the oldest without a seat goes", () => {
  const { call, seat } = hosting();
  const channels = [seat(), ...Array.from({ length: 12 }, () => call())];
  vi.advanceTimersByTime(FAREWELL_MS);
  expect(channels.flatMap(({ open }, index) => (open ? [] : [index]))).toEqual([1]);
});

test("a call whose channel never opens is reported as blocked", () => {
  const { reports, call } = hosting();
  call({ open: false });
  vi.advanceTimersByTime(8 * BEAT_MS);
  expect(reports).toHaveLength(1);
  vi.advanceTimersByTime(BEAT_MS);
  expect(reports.at(-1)).toMatchObject({ type: "triedLink", trouble: "blocked" });
});

test("reports do not pile up behind a busy kernel, nor end if one was lost", () => {
  const { relay, reports } = hosting();
  vi.advanceTimersByTime(15 * BEAT_MS);
  expect(reports).toHaveLength(2);
  relay.follow(HOST);
  vi.advanceTimersByTime(BEAT_MS);
  expect(reports).toHaveLength(3);
});

test.each([
  [true, farewell("ended")],
  [false, "state"],
])("closing says that the game has ended only if it is for good: %s", (forGood, last) => {
  const { relay, seat } = hosting();
  const guest = seat();
  relay.close(forGood);
  vi.advanceTimersByTime(FAREWELL_MS);
  expect([guest.sent.at(-1), guest.open, vi.getTimerCount()]).toEqual([last, false, 0]);
});

test.each([
  [true, farewell("ended")],
  [false, "state"],
])("a page that goes says that the game has ended only if Python goes too: %s", (goes, last) => {
  const { page, seat } = hosting(goes);
  const guest = seat();
  page.dispatchEvent(new Event("pagehide"));
  expect(guest.sent.at(-1)).toBe(last);
});

test("a page that comes back checks its place at the broker, until it is closed", () => {
  const { relay, page } = hosting();
  const { wake } = vi.mocked(Registration).mock.instances[0];
  for (const hidden of [true, false]) {
    Object.assign(page, { hidden }).dispatchEvent(new Event("visibilitychange"));
  }
  expect(wake).toHaveBeenCalledTimes(1);
  page.dispatchEvent(new Event("online"));
  relay.close(true);
  page.dispatchEvent(new Event("online"));
  expect(wake).toHaveBeenCalledTimes(2);
});

test("a call whose caller has given up is not reported as blocked", () => {
  const { broker, reports, call } = hosting();
  call({ open: false, peer: "caller" });
  broker.callerGone("caller");
  vi.advanceTimersByTime(20 * BEAT_MS);
  expect(reports.filter(({ type }) => type === "triedLink")).toEqual([]);
});
