// The tree along one line: a row for each ply, with the moves of the node above.

import { discIcon } from "../board/shapes";
import { html, redrawer, svg } from "../dom";
import type { Color } from "../protocol";
import { Card } from "./card";
import type { Shown } from "./place";
import { prefixes } from "./timeline";
import { roleAt, turnAt } from "./words";

const FLIGHT_MS = 420;

type Open = (path: string) => void;

export class Diagram {
  readonly #content = html("div", { class: "t4-levels" });
  readonly element = html(
    "div",
    {
      class: "t4-diagram",
      role: "group",
      "aria-label": "Tree. The keys 1 to 7, L and R open a move, and U goes up.",
      tabindex: 0,
    },
    this.#content,
  );
  readonly #open: Open;
  #levels: Level[] = [];
  #shown: Shown | null = null;

  constructor(open: Open) {
    this.#open = open;
    // A card can vanish at the next step, and would then drop the keys into the notebook.
    this.#content.addEventListener("focusin", () => this.element.focus({ preventScroll: true }));
  }

  update(shown: Shown): void {
    const { timeline, index, line, focus } = shown;
    const before = this.#shown;
    this.#shown = shown;
    if (timeline !== before?.timeline) {
      this.#levels = [];
      this.#content.replaceChildren();
      this.#content.style.setProperty("--t4-moves", `${timeline.script.moves.length}`);
    }
    // A node where the search stops has no row under it.
    const hasRow = (path: string) =>
      timeline.node(path)?.states[0]?.isOpen ||
      (!path && timeline.last > 0) ||
      [...timeline.script.moves].some((move) => timeline.state(path + move, index));
    const parents = [null, ...prefixes(line).filter(hasRow)];
    while (this.#levels.length < parents.length) {
      const level = new Level(this.#levels.length, timeline.script.moves, this.#open);
      this.#levels.push(level);
      this.#content.append(level.element);
    }
    for (const [depth, level] of this.#levels.entries()) level.update(parents[depth], shown);

    if (before?.timeline === timeline && before.index === index && before.focus === focus) return;
    this.reveal();
    const { via, path } = timeline.step(index);
    if (via && before?.index === index - 1) this.#fly(path + via, path);
  }

  /** Scrolls the tree, and never the notebook, to where the search is. */
  reveal(): void {
    if (!this.#shown) return;
    const { timeline, index, focus, isBrowsing } = this.#shown;
    const { via, kind } = timeline.step(index);
    const chosen = kind === "end" || kind === "cut" ? timeline.state(focus, index)?.best : via;
    const card = this.#card(focus + ((!isBrowsing && chosen) || ""))?.element;
    if (!card) return;
    const [box, room] = [card, this.element].map((each) => each.getBoundingClientRect());
    if (!box || !room) return;
    const gutter = this.#content.querySelector(".t4-role")?.clientWidth ?? 0;
    this.element.scrollLeft += box.x + box.width / 2 - (room.x + (gutter + room.width) / 2);
    // The row under the open node matters most, and then as many above it as there is room for.
    const lowest = this.#levels[focus.length + 1]?.element;
    const bottom = lowest && !lowest.hidden ? lowest.getBoundingClientRect().bottom : box.bottom;
    this.element.scrollTop += bottom + 7 - (room.top + this.element.clientHeight);
  }

  #card(path: string): Card | undefined {
    return this.#levels[path.length]?.cards.get(path.slice(-1));
  }

  /** A copy of a move's value rises to the node above. */
  #fly(fromPath: string, toPath: string): void {
    const [from, to] = [fromPath, toPath].map((path) => this.#card(path)?.value);
    if (!from || !to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const origin = this.#content.getBoundingClientRect();
    const frames = [from, to].map((each) => {
      const { x, y, width } = each.getBoundingClientRect();
      return { translate: `calc(${x + width / 2 - origin.x}px - 50%) ${y - origin.y}px` };
    });
    const chip = html("span", { class: "t4-flying", "aria-hidden": "true" }, `${from.textContent}`);
    this.#content.append(chip);
    const flight = chip.animate(frames, { duration: FLIGHT_MS, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => chip.remove();
  }
}

class Level {
  readonly element: HTMLElement;
  readonly cards: Map<string, Card>;
  readonly #depth: number;
  readonly #moves: string;
  readonly #edges = svg("svg", {
    class: "t4-edges",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  readonly #drawEdges = redrawer<Edge[]>(this.#edges, (edges) => edges.map(drawEdge));
  readonly #role = html("div", { class: "t4-role" });
  readonly #drawRole = redrawer(this.#role, drawRole);

  constructor(depth: number, moves: string, open: Open) {
    [this.#depth, this.#moves] = [depth, moves];
    this.cards = new Map((depth ? [...moves] : [""]).map((move) => [move, new Card(move, open)]));
    this.#edges.setAttribute("viewBox", `0 0 ${moves.length} 1`);
    const cards = [...this.cards.values()].map((card) => card.element);
    this.element = html(
      "div",
      { class: "t4-level", role: "group", "aria-label": depth ? `Ply ${depth}` : "Root" },
      this.#role,
      html("div", { class: "t4-nodes" }, ...(depth ? [this.#edges] : []), ...cards),
    );
  }

  /** `parent` is null for the root's row, and undefined for a row that is not in use. */
  update(parent: string | null | undefined, shown: Shown): void {
    this.element.hidden = parent === undefined;
    if (parent === undefined) return;
    const { timeline, index, line, isBrowsing } = shown;
    const { script } = timeline;
    const step = timeline.step(index);
    const rising = isBrowsing ? "" : step.kind === "count" ? step.path : step.path + step.via;
    const above = timeline.state(parent ?? "", index);
    const from = parent ? this.#moves.indexOf(parent.slice(-1)) + 0.5 : this.#moves.length / 2;
    const edges = [...this.cards].map(([move, card], slot) => {
      const path = (parent ?? "") + move;
      const kind = card.update(path, shown);
      const isRising = step.kind === "count" ? rising.startsWith(path) : rising === path;
      card.element.classList.toggle("t4-rising", isRising && !isBrowsing);
      const look = isRising ? "rising" : line.startsWith(path) ? "line" : kind;
      const d = `M${from} 0C${from} .7 ${slot + 0.5} 0 ${slot + 0.5} 1`;
      const share = Number(timeline.state(path, index)?.value) / (Number(above?.value) || 1);
      const width = script.countsVisits && kind === "reached" ? (1.2 + 9 * share).toFixed(1) : "";
      return { d, look, width };
    });
    const isLit = ({ look }: Edge) => Number(look === "line" || look === "rising");
    this.#drawEdges(edges.sort((one, other) => isLit(one) - isLit(other)));

    const ply = this.#depth - 1;
    this.#drawRole(ply < 0 ? null : [turnAt(script, ply), roleAt(script, ply), above?.window]);
  }
}

type Edge = { d: string; look: string; width: string };

function drawEdge({ d, look, width }: Edge): SVGElement {
  const edge = svg("path", { d, class: `t4-edge-${look}` });
  edge.style.strokeWidth = width;
  return edge;
}

type Role = [Color, string, [string, string] | null | undefined] | null;

/** Who picks one of the row's moves, and their window. The root's row has nobody. */
function drawRole(role: Role): HTMLElement[] {
  const solver = html("small", { "aria-hidden": "true" }, "Solver:");
  if (!role) return [html("b", {}, "Start"), solver];
  const [color, name, window] = role;
  const limits = (window ?? []).map((limit, at) => {
    const text = `${"αβ"[at]} ${limit.replace(" in ", " ")}`;
    const element = html("span", {}, text);
    element.style.setProperty("--t4-letters", `${text.length}`);
    return element;
  });
  return [html("b", {}, discIcon(color), name), html("div", {}, "picks"), ...limits, solver];
}
