import type { AnalysisScreen, Pane } from "../../protocol";

/** One of the tools beside the analysis board. */
export interface PaneView<Shown extends Pane = Pane> {
  readonly element: HTMLElement;
  /** Where it holds the list of moves, which several panes share. */
  readonly listSlot?: HTMLElement;
  update(pane: Shown, screen: AnalysisScreen): void;
}
