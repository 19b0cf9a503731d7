// `t4.Board`: the board alone, with no panels.

import type { AnyWidget } from "@anywidget/types";
import { BareBoard } from "../bare/view";
import { Link } from "../link";
import type { BareSnapshot } from "../protocol";

type Traits = { snapshot: BareSnapshot; _message: object };

const widget: AnyWidget<Traits> = () => {
  let link: Link<BareSnapshot>;
  return {
    initialize({ model }) {
      link = new Link(model.get("snapshot"), (message) => {
        if (message.type === "attach" || message.type === "detach") return;
        if (message.type === "poll") return model.send(message);
        // Through a trait, as only then does marimo run the cells that use the board.
        model.set("_message", message);
        model.save_changes();
      });
      model.on("change:snapshot", () => link.receive(model.get("snapshot")));
      return () => link.close();
    },

    render({ el }) {
      const view = new BareBoard((command) => link.send(command));
      el.append(view.element);
      const detach = link.attach((...state) => view.update(...state));
      return () => {
        detach();
        view.destroy();
      };
    },
  };
};

export default widget;
