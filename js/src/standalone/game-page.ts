// `game.to_html()`, and a `Game` alone in a cell.

import { defineElement } from "../page/element";
import type { ReplayScript } from "../protocol";
import { ReplayView } from "../replay/view";

defineElement((script: ReplayScript) => {
  const view = new ReplayView();
  view.show(script);
  return view;
});
