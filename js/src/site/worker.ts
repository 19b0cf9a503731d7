// Runs the game's Python, so that the page never waits for it.

import type { loadPyodide } from "pyodide";
import { leadsAnywhere } from "../link";
import type { Message, Snapshot } from "../protocol";
import type { FromWorker, Start, ToWorker } from "./settings";

/** How much of the progress bar is full once each stage is over. */
const DOWNLOADED = 0.6;
const STARTED = 0.85;
/** The binary, the standard library, the lock file and our packages. */
const FILES = 4;

const tell = (message: FromWorker) => postMessage(message);
const fail = (cause: unknown) => tell({ type: "failed", cause: `${cause}` });

/** What the page reports unasked is about no screen. */
const REPORTS = ["attach", "detach", "poll", "refresh"];

const early: Message[] = [];
let receive: (message: Message) => unknown = (message) => early.push(message);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (!("type" in data)) return void start(data).catch(fail);
  try {
    receive(data);
  } catch (error) {
    fail(error);
  }
});

async function start(settings: Start): Promise<void> {
  const at = (address: string) => new URL(address, settings.site).href;
  watchDownloads(settings.bytes);
  const packages = fetch(at(settings.packages)).then((response) => response.arrayBuffer());
  const loader: { loadPyodide: typeof loadPyodide } = await import(at(settings.loader));
  const runtime = import(at(settings.runtime));
  runtime.catch(fail);
  const pyodide = await loader.loadPyodide({
    indexURL: at(settings.folder),
    createPyodideModule: async (options) => (await runtime).default(options),
    env: settings.variables,
  });
  tell({ type: "progress", share: STARTED });
  pyodide.unpackArchive(await packages, "zip"); // into the working folder, where Python looks

  // The first snapshot sent must take in the page's link and early clicks, or it would undo them.
  let first = "";
  let publish = (json: string): void => {
    first = json;
  };
  // Loading makes little garbage, and looking for it would take a fifth of the time.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const game = pyodide.pyimport("tiltfour_widget.site.game");
  const take = (await game.start(settings.site, (json: string) => publish(json))).copy();
  receive = (message) => take(JSON.stringify(message));
  receive({ type: "openLink", link: settings.link, id: "", revision: 0 });
  const opened: Snapshot = JSON.parse(first);
  const isAsShown = opened.wiring || placeOf(opened) === placeOf(settings.shown);
  for (const message of early.splice(0)) {
    const isMeant = isAsShown || leadsAnywhere(message) || REPORTS.includes(message.type);
    const { id } = message;
    receive({ ...(isMeant ? message : { type: "poll" }), id, revision: opened.revision });
  }
  publish = (json) => tell({ type: "snapshot", json });
  publish(first);
  collector.freeze();
  collector.enable();
}

function placeOf({ address, screen }: Snapshot): string {
  return `${address} ${"board" in screen && screen.board.id}`;
}

/** Pyodide fetches its own files. It reports no progress, and waits for ever if one fails. */
function watchDownloads(total: number): void {
  const plainFetch = fetch;
  let [bytes, files] = [0, 0];
  const follow = async (body: ReadableStream<Uint8Array> | null) => {
    const write = ({ length }: Uint8Array) => {
      bytes += length;
      tell({ type: "progress", share: DOWNLOADED * Math.min(1, bytes / total) });
    };
    await body?.pipeTo(new WritableStream({ write }));
    if (++files === FILES) tell({ type: "downloaded" });
  };
  globalThis.fetch = async (address, options) => {
    const name = `${address}`.split("/").at(-1) ?? "";
    const lost = (cause: unknown) => {
      fail(`${name} could not be downloaded (${cause})`);
      return new Promise<never>(() => {}); // the page ends this worker
    };
    const response = await plainFetch(address, options).catch(lost);
    if (!response.ok) return lost(`status ${response.status}`);
    follow(response.clone().body).catch(lost);
    // The browser compiles only what has this type, which some servers do not give.
    const headers = { "Content-Type": "application/wasm" };
    const isMistyped = response.headers.get("Content-Type") !== headers["Content-Type"];
    return name.endsWith(".wasm") && isMistyped
      ? new Response(response.body, { headers })
      : response;
  };
}
