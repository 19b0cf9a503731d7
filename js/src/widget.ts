// The entry point, and the only file that touches the anywidget model.

import type { AnyWidget } from "@anywidget/types";
import { App } from "./app";
import { Link } from "./link";
import type { Catalog, Snapshot } from "./protocol";

type Traits = { snapshot: Snapshot; catalog: Catalog };

// A factory, so that each model has one link, which all its views share.
const widget: AnyWidget<Traits> = () => {
  let link: Link;
  return {
    initialize({ model }) {
      link = new Link(model.get("snapshot"), (envelope) => model.send(envelope));
      model.on("change:snapshot", () => link.receive(model.get("snapshot")));
      return () => link.close();
    },

    render({ model, el }) {
      const app = new App(model.get("catalog"), (command) => link.send(command));
      el.append(app.element);
      const detach = link.attach((...state) => app.update(...state));
      // A page that is closed or reloaded does not clean up its views.
      window.addEventListener("pagehide", detach);
      return () => {
        window.removeEventListener("pagehide", detach);
        detach();
        app.destroy();
      };
    },
  };
};

export default widget;
