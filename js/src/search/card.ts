// One node of the tree: a small board, its value, and the solver's result.

import { button, html, setEnabled, setText, svg } from "../dom";
import { icon } from "../icons";
import type { TreeNode } from "../protocol";
import type { Shown } from "./place";
import { moveName, RESULT_NAMES } from "./words";

const PITCH = 10;

export class Card {
  readonly element: HTMLButtonElement;
  readonly value = html("span", { class: "t4-node-value" });
  readonly #board = svg("svg", { class: "t4-mini", viewBox: "-7 -7 74 74", "aria-hidden": "true" });
  readonly #truth = html("span", { class: "t4-node-truth" });
  #path = "";
  #look: unknown[] = [];
  #drawn: TreeNode | undefined;

  constructor(move: string, open: (path: string) => void) {
    const label = move === "L" || move === "R" ? icon(move) : move;
    // The keys 1 to 7, L and R reach it, which is quicker than Tab through forty cards.
    this.element = button(
      { class: "t4-node", tabindex: -1 },
      () => open(this.#path),
      ...(move ? [html("span", { class: "t4-node-move" }, label)] : []),
      this.#board,
      this.value,
      this.#truth,
    );
  }

  /** Returns what it shows: "reached", "waiting", "skipped" or, for an illegal move, "none". */
  update(path: string, { timeline, index, focus, line, truths }: Shown): string {
    const [parent, move] = [path.slice(0, -1), path.slice(-1)];
    const [state, above] = [timeline.state(path, index), timeline.state(parent, index)];
    const isLegal = !path || timeline.node(parent)?.legal.includes(move);
    const kind = !isLegal ? "none" : state ? "reached" : above?.isCut ? "skipped" : "waiting";
    const truth = state && truths.get(path);
    const isBest = !!path && above?.best === move;
    const isOnLine = line.startsWith(path);
    // Most cards stay as they are, and a write to one has its styles worked out again.
    const look = [path, kind, state, truth, isBest, isOnLine, path === focus];
    if (look.every((part, at) => part === this.#look[at])) return kind;
    [this.#path, this.#look] = [path, look];
    this.#draw(state && timeline.node(path));
    const value = state?.wins ? `${state.value} · ${state.wins}` : state?.value;
    setText(this.value, value ?? (kind === "skipped" ? "cut" : ""));
    setText(this.#truth, truth ? RESULT_NAMES[truth.result] : state ? "…" : "");
    Object.assign(this.element.dataset, { path, kind, truth: truth?.result ?? "" });
    this.element.classList.toggle("t4-on-line", isOnLine);
    this.element.classList.toggle("t4-best", isBest);
    this.element.classList.toggle("t4-open", !!state?.isOpen);
    this.value.style.setProperty("--t4-letters", `${value?.length ?? 1}`);
    this.element.setAttribute("aria-current", `${path === focus}`);
    setEnabled(this.element, !!state);

    const found = state?.wins ? `${state.value} visits, ${state.wins} won` : state?.value;
    const facts = [found ?? (kind === "skipped" ? "cut off" : "not tried"), isBest && "the best"];
    const words = [...facts, truth && `solver: ${truth.said}`].filter(Boolean).join(", ");
    this.element.title = this.element.ariaLabel = `${path ? moveName(move) : "Start"}: ${words}`;
    return kind;
  }

  #draw(node: TreeNode | undefined): void {
    if (node === this.#drawn) return;
    this.#drawn = node;
    this.#board.replaceChildren(...(node ? smallBoard(node) : []));
  }
}

/** Each disc is a line of no length with round ends, so a whole colour is one path. */
function smallBoard({ picture: { rows, lines }, landing }: TreeNode): SVGElement[] {
  const at = (column: number, row: number) => `${PITCH * (column - 1)} ${PITCH * (7 - row)}`;
  const dots = (letter: string) =>
    rows
      .flatMap((cells, down) =>
        [...cells].map((cell, across) =>
          cell === letter ? `M${at(across + 1, rows.length - down)}h0` : "",
        ),
      )
      .join("");
  const path = (name: string, d: string) => svg("path", { class: `t4-mini-${name}`, d });
  const height = PITCH * rows.length + 4;
  const coral = dots("C");
  return [
    svg("rect", { x: -7, y: 67 - height, width: 74, height, rx: 7 }),
    path("holes", dots(".")),
    path("last", landing ? `M${at(...landing)}h0` : ""),
    path("coral", coral),
    path("rings", coral),
    path("gold", dots("G")),
    path("four", lines.map(([from, to]) => `M${at(...from)}L${at(...to)}`).join("")),
  ];
}
