// Explore: a line of the openings, with the map of what follows or the facts of each move.

import { BoardView } from "../../board";
import { button, html, setEnabled, setText } from "../../dom";
import { UNDO_KEYS } from "../../keys";
import { Choice, variantChoice } from "../../parts/choices";
import { singleMoves } from "../../parts/single-moves";
import { StepButtons } from "../../parts/steps";
import type { ExploreScreen, Variant } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { TreeMap } from "./map";
import { MoveTable } from "./move-table";
import { partChoice } from "./parts";
import "./explore.css";

const VIEWS = { map: "Map", moves: "Moves" };

export default class ExplorePanel implements Panel<ExploreScreen> {
  readonly element: HTMLElement;
  readonly #board: BoardView;
  readonly #title = html("span", { class: "t4-line-title" });
  readonly #status = html("span", { class: "t4-status", role: "status" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #views: Choice<ExploreScreen["view"]>;
  readonly #variant: Choice<Variant>;
  readonly #map: TreeMap;
  readonly #table: MoveTable;
  readonly #box = html("div", {
    class: "t4-box",
    role: "group",
    "aria-label": "What follows",
    tabindex: 0,
  });
  readonly #steps: StepButtons;
  readonly #why: HTMLButtonElement;
  #path = "";

  constructor({ send, notices, catalog }: PanelContext) {
    const parts = partChoice(send);
    parts.update("explore");
    this.#board = new BoardView(singleMoves(send));
    this.#views = new Choice("View", VIEWS, (view) => send({ type: "setView", view }));
    this.#variant = variantChoice(send);
    this.#map = new TreeMap(send);
    this.#table = new MoveTable(send, catalog);
    this.#steps = new StepButtons((to) => void send({ type: "step", to }));
    this.#why = button({ class: "t4-button" }, () => void send({ type: "why" }), "Why?");
    this.#box.append(this.#map.element, this.#table.element);
    this.element = html(
      "div",
      { class: "t4-panel t4-explore" },
      parts.element,
      html("div", { class: "t4-words" }, html("div", {}, this.#title, this.#status), this.#remark),
      html(
        "div",
        { class: "t4-explored" },
        this.#board.element,
        html("div", {}, ...this.#steps.row(), this.#why),
      ),
      html("div", { class: "t4-choices" }, this.#views.element, this.#variant.element),
      this.#box,
      notices,
    );
  }

  update(screen: ExploreScreen): void {
    const { path, view } = screen;
    this.#board.show(screen.board, { overlay: screen.overlay });
    setText(this.#title, screen.title);
    setText(this.#status, screen.status);
    setText(this.#remark, screen.remark);
    this.#variant.update(screen.variant);
    this.#views.update(view);
    this.#map.element.hidden = view !== "map";
    this.#table.element.hidden = view !== "moves";
    this.#map.update(screen);
    this.#table.update(screen);
    this.#steps.update(path !== "", screen.canGoOn);
    setEnabled(this.#why, path !== "");
    if (path !== this.#path) this.#box.scrollTop = 0;
    this.#path = path;
  }

  press(key: string): boolean {
    if (key === "w") this.#why.click();
    const step = UNDO_KEYS.includes(key) ? "arrowleft" : key;
    return key === "w" || this.#steps.press(step) || this.#board.press(key.replace("shift+a", "a"));
  }

  destroy(): void {
    this.#board.destroy();
  }
}
