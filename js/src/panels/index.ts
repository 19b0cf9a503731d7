// The panel of each screen. Only tsc and the build read this: each line becomes a chunk.

import type { Screen } from "../protocol";
import type { PanelClass } from "./panel";

export const PANELS: {
  [Shown in Screen as Shown["kind"]]: () => Promise<{ default: PanelClass<Shown> }>;
} = {
  analysis: () => import("./analysis"),
  editor: () => import("./editor"),
  explore: () => import("./openings/explore"),
  games: () => import("./games"),
  lesson: () => import("./lesson"),
  moments: () => import("./moments"),
  online: () => import("./online"),
  play: () => import("./play"),
  progress: () => import("./progress"),
  puzzle: () => import("./puzzle"),
  train: () => import("./openings/train"),
  watch: () => import("./watch"),
  why: () => import("./why"),
};
