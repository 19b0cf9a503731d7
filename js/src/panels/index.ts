import type { Screen } from "../protocol";
import { AnalysisPanel } from "./analysis";
import { EditorPanel } from "./editor";
import { LessonPanel } from "./lesson";
import { OnlinePanel } from "./online";
import type { Panel, PanelContext } from "./panel";
import { PlayPanel } from "./play";
import { PuzzlePanel } from "./puzzle";
import { WatchPanel } from "./watch";

const PANELS: Record<Screen["kind"], new (context: PanelContext) => Panel> = {
  play: PlayPanel,
  analysis: AnalysisPanel,
  editor: EditorPanel,
  puzzle: PuzzlePanel,
  lesson: LessonPanel,
  online: OnlinePanel,
  watch: WatchPanel,
};

export function openPanel(kind: Screen["kind"], context: PanelContext): Panel {
  return new PANELS[kind](context);
}
