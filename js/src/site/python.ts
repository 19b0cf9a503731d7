// The page's end of the worker.

import type { Message, Snapshot } from "../protocol";
import type { FromWorker, Settings, ToWorker, Visit } from "./settings";

export interface PythonListener {
  progress(share: number): void;
  downloaded(): void;
  snapshot(snapshot: Snapshot): void;
  failed(cause: string): void;
}

/** Returns the function that sends. What is sent while Python loads is kept for it. */
export function startPython(
  { game, python }: Settings,
  visit: Visit,
  listener: PythonListener,
): (message: Message) => void {
  const worker = new Worker(new URL(`${game}worker.js`, visit.site), { type: "module" });
  const post = (message: ToWorker) => worker.postMessage(message);
  const fail = (cause: string) => {
    worker.terminate();
    listener.failed(cause);
  };
  worker.addEventListener("error", ({ message }) => fail(message || "its worker did not start"));
  worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
    if (data.type === "snapshot") listener.snapshot(JSON.parse(data.json));
    else if (data.type === "progress") listener.progress(data.share);
    else if (data.type === "downloaded") listener.downloaded();
    else fail(data.cause);
  });
  post({ ...python, ...visit });
  return post;
}
