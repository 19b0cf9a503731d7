// The entry point, and the only file that touches the anywidget model.

import type { AnyModel, AnyWidget } from "@anywidget/types";
import { App } from "./app";
import { Bridge, type Online } from "./bridge";
import { Link } from "./link";
import { openPanel } from "./panels";
import type { Catalog, Snapshot } from "./protocol";
import { visitorKey } from "./visitor";

type Traits = { snapshot: Snapshot; catalog: Catalog };

const PAGE_EVENTS = ["pagehide", "pageshow"] as const;

// A factory, so that each model has one link, which all its views share.
const widget: AnyWidget<Traits> = () => {
  let bridge: Bridge;
  return {
    initialize({ model }) {
      const visitor = model.get("catalog").hasVisitors ? visitorKey() : undefined;
      const link = new Link(model.get("snapshot"), (envelope) => model.send(envelope), visitor);
      const poll = () => link.post({ type: "poll" });
      let online: Promise<Online> | undefined;
      bridge = new Bridge(link, () => (online ??= fetchOnline(model)));
      model.on("change:snapshot", () => link.receive(model.get("snapshot")));
      // Jupyter raises this on a restart. A poll finds out whether the kernel has gone.
      model.on("comm_live_update", poll);
      model.on("msg:custom", (message) => message?.type === "poll" && poll());
      return () => link.close();
    },

    render({ model, el }) {
      const setting = { catalog: model.get("catalog"), inNotebook: true, openPanel };
      const app = new App(setting, (command) => bridge.send(command));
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

async function fetchOnline(model: AnyModel<Traits>): Promise<Online> {
  const source = await new Promise<DataView[]>((resolve) => {
    model.on("msg:custom", (message, buffers) => message?.type === "online" && resolve(buffers));
    model.send({ type: "fetchOnline" });
  });
  const url = URL.createObjectURL(new Blob(source as BlobPart[], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

export default widget;
