import { expect, test, vi } from "vitest";
import { ChunkLoader } from "../src/chunks";

const CARRIED = { name: "panels/play" };

function loader() {
  const ask = vi.fn();
  const evaluate = vi.fn(async () => ({}));
  const chunks = new ChunkLoader(CARRIED, ask, evaluate);
  const want = (name = "online") => {
    const changed = vi.fn();
    return { loading: chunks.load(name, changed), changed };
  };
  const answer = (refusal?: string) => chunks.receive({ name: "online", refusal }, []);
  return { ask, evaluate, want, answer };
}

test("the carried chunk is there at once, and is not asked for", () => {
  const { ask, want } = loader();
  expect(want("panels/play").loading.module).toBe(CARRIED);
  vi.runAllTimers();
  expect(ask).not.toHaveBeenCalled();
});

test("views share one request and one module, and a later view has it at once", async () => {
  const { ask, want, answer } = loader();
  const [first, second] = [want(), want()];
  await answer();
  vi.runAllTimers();
  expect(first.loading.module).not.toBeNull();
  expect(want().loading.module).toBe(first.loading.module);
  for (const { changed } of [first, second]) expect(changed).toHaveBeenCalledOnce();
  expect(ask.mock.calls).toEqual([["online"]]);
});

test("two models share nothing", async () => {
  const [ours, theirs] = [loader(), loader()];
  ours.want();
  await ours.answer();
  expect(theirs.want().loading.module).toBeNull();
});

test("it asks three times, waiting longer each time, and then fails", () => {
  const { ask, want } = loader();
  const { loading, changed } = want();
  for (const [index, wait] of [2000, 4000, 8000].entries()) {
    vi.advanceTimersByTime(wait - 1);
    expect(ask).toHaveBeenCalledTimes(index + 1);
    expect(loading.failure).toBeNull();
    vi.advanceTimersByTime(1);
  }
  expect(loading.failure).toContain("does not answer");
  expect(changed).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test("a busy kernel's late answers end the failure, and only the first counts", async () => {
  const { want, answer } = loader();
  const { loading, changed } = want();
  vi.runAllTimers();
  changed.mockClear();
  await Promise.all([answer(), answer(), answer()]);
  expect(loading.module).not.toBeNull();
  expect(loading.failure).toBeNull();
  expect(changed).toHaveBeenCalledOnce();
});

test.each(["retry", "another view"])("a failure is not kept: %s asks anew", async (way) => {
  const { ask, want, answer } = loader();
  const { loading, changed } = want();
  await answer("No such code.");
  expect(loading.failure).toBe("No such code.");
  if (way === "retry") loading.retry();
  else want();
  expect(loading.failure).toBeNull();
  expect(changed).toHaveBeenCalledTimes(2);
  expect(ask).toHaveBeenCalledTimes(2);
});

test("code that does not run is a failure, which good code ends", async () => {
  const { evaluate, want, answer } = loader();
  const { loading } = want();
  evaluate.mockRejectedValueOnce(new SyntaxError("cut short"));
  await answer();
  expect(loading).toMatchObject({ module: null, failure: "SyntaxError: cut short" });
  await answer();
  expect(loading.failure).toBeNull();
});

test("with the kernel gone it fails at once, without calling back too early", () => {
  const { ask, want } = loader();
  ask.mockImplementation(() => {
    throw new Error("Cannot send");
  });
  const { loading, changed } = want();
  expect(loading.failure).toBe("The kernel has stopped.");
  expect(changed).not.toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});

test("it stops asking when the last caller has gone, but keeps what still arrives", async () => {
  const { ask, want, answer } = loader();
  const [first, second] = [want(), want()];
  first.loading.cancel();
  vi.advanceTimersByTime(2000);
  second.loading.cancel();
  vi.runAllTimers();
  expect(ask).toHaveBeenCalledTimes(2);
  await answer();
  expect(second.changed).not.toHaveBeenCalled();
  expect(want().loading.module).not.toBeNull();
});

test("code that another page asked for is not run", async () => {
  const { evaluate, answer } = loader();
  await answer();
  expect(evaluate).not.toHaveBeenCalled();
});
