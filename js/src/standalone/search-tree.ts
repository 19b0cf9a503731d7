// `t4.SearchTree`: a search to step through.

import type { AnyWidget } from "@anywidget/types";
import { Place, type Traits } from "../search/place";
import { SearchView } from "../search/view";

const widget: AnyWidget<Traits> = () => {
  let place: Place;
  return {
    initialize({ model }) {
      place = new Place(model);
      return () => place.close();
    },

    render({ el }) {
      const view = new SearchView(place);
      el.append(view.element);
      const detach = place.attach((shown) => view.update(shown));
      return () => {
        detach();
        view.destroy();
      };
    },
  };
};

export default widget;
