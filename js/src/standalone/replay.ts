// `t4.Replay`: a game to step through.

import type { AnyWidget } from "@anywidget/types";
import { Place, type Traits } from "../replay/place";
import { ReplayView } from "../replay/view";

const widget: AnyWidget<Traits> = () => {
  let place: Place;
  return {
    initialize({ model }) {
      place = new Place(model);
    },

    render({ model, el }) {
      const view = new ReplayView((path) => place.go(path));
      const update = () => {
        const { size, problem } = model.get("snapshot");
        // The column can shrink in a narrow pane, but has its width in a row of widgets.
        view.element.style.cssText = `display:grid;margin:4px;grid-template-columns:minmax(180px,${size}px)`;
        view.show(place.script, place.path);
        view.showProblem(problem ?? "");
      };
      el.append(view.element);
      place.listeners.add(update);
      update();
      return () => {
        place.listeners.delete(update);
        view.destroy();
      };
    },
  };
};

export default widget;
