// The tree as small boards: the way here, each of Gold's defences, and where each can lead.

import { TILT_NAMES } from "../../board/input";
import { button, html, redrawer, svg } from "../../dom";
import type { Send } from "../../link";
import type { ExploreScreen, MapBoard } from "../../protocol";

type Shown = Pick<ExploreScreen, "trail" | "branches" | "key" | "path">;

export class TreeMap {
  readonly element = html("div", { class: "t4-map", tabindex: -1 });
  readonly #draw = redrawer<Shown>(this.element, (shown) => this.#content(shown));
  readonly #send: Send;
  /** The rows that are empty on every board are left out. */
  #height = 0;

  constructor(send: Send) {
    this.#send = send;
  }

  update({ trail, branches, key, path }: ExploreScreen): void {
    this.#draw({ trail, branches, key, path });
  }

  #content({ trail, branches, key, path }: Shown): HTMLElement[] {
    const boards = [...trail, ...branches.flatMap(({ board, next }) => [board, ...next])];
    const filled = boards.map(({ rows }) => rows.filter((row) => /\w/.test(row)).length);
    this.#height = Math.max(4, ...filled);
    const passed = trail.map((board) => this.#node(board));
    if (trail.at(-1)?.path === path) passed.at(-1)?.setAttribute("aria-current", "true");
    const rows = branches.map(({ board, next }) =>
      html(
        "li",
        {},
        this.#node(board, html("span", { class: "t4-line-name" }, board.name || last(board))),
        html("div", {}, ...next.map((later) => this.#node(later))),
      ),
    );
    return [
      html("div", { class: "t4-trail" }, ...passed),
      html("ul", {}, ...rows),
      html("div", { class: "t4-remark" }, key),
    ];
  }

  #node(board: MapBoard, ...label: HTMLElement[]): HTMLElement {
    const { path, name, isException } = board;
    const line = path ? `After ${[...path].join(" ")}` : "The start";
    const words = [name, line, isException && "a move to remember"].filter(Boolean).join(", ");
    return button(
      { "aria-label": words, title: words, "data-exception": `${isException}` },
      () => void this.#send({ type: "playLine", path }),
      smallBoard(board.rows.slice(-this.#height)),
      ...label,
    );
  }
}

function last({ path }: MapBoard): string {
  const move = path.slice(-1);
  return move === "L" || move === "R" ? TILT_NAMES[move] : `Column ${move}`;
}

/** Too small for the real board's detail, and a map may hold a hundred. */
function smallBoard(rows: string[]): SVGElement {
  const dots = (letter: string, kind: string) => {
    const spots = rows.flatMap((row, y) =>
      [...row].map((each, x) => (each === letter ? `M${x} ${y}h0` : "")),
    );
    return svg("path", { class: kind, d: spots.join("") });
  };
  return svg(
    "svg",
    { class: "t4-small-board", viewBox: `-.8 -.8 7.6 ${rows.length + 0.6}`, "aria-hidden": "true" },
    dots(".", "t4-holes"),
    dots("C", "t4-coral"),
    dots("G", "t4-gold"),
  );
}
