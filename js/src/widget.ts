// The entry point, and the only file that touches the anywidget model.

import type { AnyWidget } from "@anywidget/types";
import { App, type AppOptions } from "./app";
import { Bridge } from "./bridge";
import { ChunkLoader } from "./chunks";
import * as core from "./core";
import { Link } from "./link";
import type { Catalog, Snapshot } from "./protocol";

/** In an online game the trait is partial, and the whole snapshot comes as a message. */
type Traits = { snapshot: Snapshot & { isPartial?: true }; catalog: Catalog };

/** What the build makes of each chunk. Python appends the first screen's to this module. */
declare function tiltFourChunk(given: typeof core): { name: string };

const VISITOR_KEY = "tiltfour-visitor";
const PAGE_EVENTS = ["pagehide", "pageshow"] as const;

// A factory, so that each model has one link and one loader, which all its views share.
const widget: AnyWidget<Traits> = () => {
  let chunks: ChunkLoader;
  let bridge: Bridge;
  return {
    initialize({ model }) {
      const visitor = model.get("catalog").hasVisitors ? visitorKey() : undefined;
      const link = new Link(model.get("snapshot"), (message) => model.send(message), visitor);
      const poll = () => link.post({ type: "poll" });
      const ask = (name: string) => model.send({ type: "fetchChunk", name });
      chunks = new ChunkLoader(tiltFourChunk(core), ask, evaluate);
      bridge = new Bridge(link, (changed) => chunks.load("online", changed));
      model.on("change:snapshot", () => {
        const snapshot = model.get("snapshot");
        if (!snapshot.isPartial) link.receive(snapshot);
      });
      // Jupyter raises this on a restart. A poll finds out whether the kernel has gone.
      model.on("comm_live_update", poll);
      model.on("msg:custom", (message, buffers) => {
        if (message.snapshot) link.receive(message.snapshot);
        if (message.type === "poll") poll();
        if (message.type === "chunk") void chunks.receive(message, buffers);
      });
      return () => link.close();
    },

    render({ model, el }) {
      const options: AppOptions = {
        catalog: model.get("catalog"),
        loadPanel: (kind, changed) => chunks.load(`panels/${kind}`, changed),
      };
      const app = new App(options, (command) => bridge.send(command));
      el.classList.add("t4-host");
      el.append(app.element);
      const attach = () => bridge.attach((...state) => app.update(...state));
      let detach = attach();
      // A page that is left does not clean up its views, and the Back button may restore it.
      const followPage = ({ type, persisted }: PageTransitionEvent) => {
        if (type === "pagehide" || persisted) detach();
        if (type === "pageshow" && persisted) detach = attach();
      };
      for (const type of PAGE_EVENTS) addEventListener(type, followPage);
      return () => {
        for (const type of PAGE_EVENTS) removeEventListener(type, followPage);
        detach();
        app.destroy();
      };
    },
  };
};

async function evaluate(code: DataView[]): Promise<object> {
  const url = URL.createObjectURL(new Blob(code as BlobPart[], { type: "text/javascript" }));
  const module = await import(url).finally(() => URL.revokeObjectURL(url));
  return module.tiltFourChunk(core);
}

/** In a served app, a random key in the browser tells one visitor's data from another's. */
function visitorKey(): string {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const key = localStorage.getItem(VISITOR_KEY) ?? fresh;
    localStorage.setItem(VISITOR_KEY, key);
    return key;
  } catch {
    return fresh; // the browser refuses storage, so the data lasts for this visit
  }
}

export default widget;
