import { expect, test, vi } from "vitest";
import { Bridge, type ConnectionOwner } from "../src/bridge";
import { ChunkLoader } from "../src/chunks";
import { Link } from "../src/link";
import type { ShownNotice } from "../src/parts/notices";
import type { HostWiring, Snapshot, Wiring } from "../src/protocol";
import { ANALYSIS, LINK, snapshot } from "./samples";

const HOST: HostWiring = { role: "host", link: LINK, attempt: 0, token: "t", channels: {} };

function fakeConnection(wiring: Wiring, owner: ConnectionOwner) {
  const overlay = (plain: Snapshot) => ({ ...plain, back: "overlaid" });
  const [follow, send, close] = [vi.fn(), vi.fn(), vi.fn()];
  return { wiring, owner, isAsking: false, overlay, follow, send, close };
}

function attached() {
  const [transmit, ask] = [vi.fn(), vi.fn()];
  const connect = vi.fn(fakeConnection);
  const link = new Link(snapshot(), transmit);
  const chunks = new ChunkLoader({ name: "panels/play" }, ask, async () => ({ connect }));
  const bridge = new Bridge(link, (changed) => chunks.load("online", changed));
  const view = { back: "", notices: [] as ShownNotice[], asking: false };
  const detach = bridge.attach(({ back, notices }, _, asking) => {
    Object.assign(view, { back, notices, asking });
  });
  const publish = async (changes: Partial<Snapshot>) => {
    link.receive(snapshot(changes));
    await vi.advanceTimersByTimeAsync(0);
  };
  const deliverCode = () => chunks.receive({ name: "online" }, []);
  return { bridge, link, transmit, ask, connect, view, detach, publish, deliverCode };
}

async function connected() {
  const parts = attached();
  await parts.publish({ wiring: HOST });
  await parts.deliverCode();
  return { ...parts, connection: parts.connect.mock.results[0].value };
}

test("the code is fetched on first need, and connects once with the latest wiring", async () => {
  const { ask, connect, view, publish, deliverCode } = attached();
  expect(ask).not.toHaveBeenCalled();
  const latest = { ...HOST, channels: { a: { text: "state", hangUp: false } } };
  for (const wiring of [HOST, latest]) await publish({ wiring });
  await deliverCode();
  expect(ask).toHaveBeenCalledOnce();
  expect(connect.mock.calls.map(([wiring]) => wiring)).toEqual([latest]);
  expect(view.back).toBe("overlaid");
});

test("nothing connects if the game was left while the code was on the way", async () => {
  const { connect, publish, deliverCode } = attached();
  for (const wiring of [HOST, null]) await publish({ wiring });
  expect(vi.getTimerCount()).toBe(0);
  await deliverCode();
  expect(connect).not.toHaveBeenCalled();
});

test("the same wiring is followed, and a new attempt is a new connection", async () => {
  const { connect, connection, publish } = await connected();
  await publish({ wiring: HOST });
  expect(connection.follow).toHaveBeenCalledExactlyOnceWith(HOST);
  await publish({ wiring: { ...HOST, attempt: 1 } });
  expect(connection.close).toHaveBeenCalledExactlyOnceWith(false);
  expect(connect).toHaveBeenCalledTimes(2);
});

test("it closes for good when Python ends the game", async () => {
  const { connection, view, publish } = await connected();
  await publish({ wiring: null });
  expect(connection.close).toHaveBeenCalledExactlyOnceWith(true);
  expect(view.back).toBeNull();
});

test("views share the connection, which closes with the last, but not for good", async () => {
  const { bridge, connection, detach } = await connected();
  const detachSecond = bridge.attach(() => {});
  detach();
  expect(connection.close).not.toHaveBeenCalled();
  detachSecond();
  expect(connection.close).toHaveBeenCalledExactlyOnceWith(false);
});

test("it closes when the kernel has gone", async () => {
  const { link, transmit, connection } = await connected();
  transmit.mockImplementation(() => {
    throw new Error("Cannot send");
  });
  link.post({ type: "poll" });
  expect(connection.close).toHaveBeenCalledExactlyOnceWith(false);
});

test("the kernel gets the connection's reports, and the commands that it declines", async () => {
  const { bridge, transmit, connection, publish } = await connected();
  await publish({ wiring: HOST, screen: ANALYSIS });
  transmit.mockClear();
  connection.send.mockReturnValueOnce(Promise.resolve()).mockReturnValueOnce(null);
  void bridge.send({ type: "resign" });
  void bridge.send({ type: "undo" });
  connection.owner.report({ type: "triedLink", link: LINK, trouble: null });
  expect(connection.send).toHaveBeenLastCalledWith({ type: "undo" }, "analysis");
  expect(transmit.mock.calls).toMatchObject([[{ type: "undo" }], [{ type: "triedLink" }]]);
});

test("a view is asking while the connection is", async () => {
  const { connection, view } = await connected();
  connection.isAsking = true;
  connection.owner.changed();
  expect(view.asking).toBe(true);
});

test("code that does not come is a notice, from which it can be tried again", async () => {
  const { ask, connect, view, publish, deliverCode } = attached();
  await publish({ wiring: HOST });
  vi.runAllTimers();
  expect(view.notices[0].text).toContain("Online play could not be loaded");
  ask.mockClear();
  view.notices[0].retry?.();
  expect(ask).toHaveBeenCalledOnce();
  await deliverCode();
  expect(connect).toHaveBeenCalledOnce();
  expect(view.notices).toEqual([]);
});

test("a connection that cannot start is a notice until the game is left", async () => {
  const { connect, view, publish, deliverCode } = attached();
  connect.mockImplementation(() => {
    throw new Error("bad link");
  });
  await publish({ wiring: HOST });
  await deliverCode();
  expect(view.notices[0].text).toBe("This page cannot play online: Error: bad link");
  await publish({ wiring: null });
  expect(view.notices).toEqual([]);
});
