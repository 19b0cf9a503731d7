// The whole tree in a strip: a row for each ply, and under each node its moves.

import { html } from "../dom";
import type { TreeNode } from "../protocol";
import type { Shown } from "./place";
import { prefixes, reachedAt, type Timeline } from "./timeline";

const WIDTH = 1400;
const ROW = 10;
const MOST_ROWS = 8;
// Each shows on the light and on the dark background.
const [REACHED, SKIPPED, CURRENT] = ["#6485e6", "#c476e866", "#f59e0b"];

type Span = [left: number, width: number];

export class Overview {
  readonly element = html("canvas", { class: "t4-overview", width: WIDTH, "aria-hidden": "true" });
  #timeline: Timeline | null = null;
  #spans = new Map<string, Span>();
  #nodes: [TreeNode, Span][] = [];
  #cuts: [since: number, depth: number, Span][] = [];
  #drawn = "";

  /** `go` gets the step that reaches a node that was clicked. */
  constructor(go: (index: number) => void) {
    this.element.addEventListener("click", ({ offsetX, offsetY }) => {
      const { clientWidth, clientHeight, height } = this.element;
      const [x, depth] = [
        (offsetX / clientWidth) * WIDTH,
        (offsetY / clientHeight) * (height / ROW),
      ];
      const under = this.#nodes.filter(
        ([{ path }, [left, width]]) => path.length <= depth + 1 && left <= x && x < left + width,
      );
      const deepest = under.at(-1);
      if (deepest) go(reachedAt(deepest[0]));
    });
  }

  update({ timeline, index, line }: Shown): void {
    if (timeline !== this.#timeline) this.#layOut(timeline);
    const pen = this.element.getContext("2d");
    if (!pen || this.#drawn === `${index} ${line}`) return;
    this.#drawn = `${index} ${line}`;
    const { height } = this.element;
    const box = (depth: number, [left, width]: Span) =>
      pen.fillRect(left, ROW * (depth - 1), width > 8 ? width - 2 : width, ROW - 1);
    pen.clearRect(0, 0, WIDTH, height);
    pen.fillStyle = SKIPPED;
    for (const [since, depth, [left, width]] of this.#cuts) {
      if (since <= index) pen.fillRect(left, ROW * depth, width, height);
    }
    pen.fillStyle = REACHED;
    const isFilled = new Uint8Array((MOST_ROWS + 1) * WIDTH);
    for (const [node, [left, width]] of this.#nodes) {
      if (reachedAt(node) > index) break;
      // Deep down, many nodes share one pixel.
      const pixel = node.path.length * WIDTH + Math.floor(left);
      if (width >= 1) box(node.path.length, [left, width]);
      else if (!isFilled[pixel]) box(node.path.length, [Math.floor(left), 1]);
      isFilled[pixel] = 1;
    }
    pen.fillStyle = CURRENT;
    for (const path of prefixes(line).slice(1)) {
      const [left, width] = this.#spans.get(path) ?? [0, 0];
      box(path.length, [left, Math.max(width, 5)]);
    }
  }

  /** Moves share their node's width: equally, or by the visits that they end with. */
  #layOut(timeline: Timeline): void {
    const { nodes, countsVisits } = timeline.script;
    [this.#timeline, this.#nodes, this.#cuts, this.#drawn] = [timeline, [], [], ""];
    this.#spans = new Map([["", [0, WIDTH]]]);
    const visits = (path: string) => Number(timeline.node(path)?.states.at(-1)?.value ?? 0);
    let rows = 1;
    for (const node of nodes) {
      const { path, legal, states } = node;
      const span = this.#spans.get(path);
      if (!span) continue;
      if (path) this.#nodes.push([node, span]);
      rows = Math.max(rows, path.length);
      const last = states.at(-1);
      if (!last?.best || path.length === MOST_ROWS) continue;
      let left = span[0];
      let skippedFrom = left;
      for (const move of legal) {
        const width =
          span[1] * (countsVisits ? visits(path + move) / visits(path) : 1 / legal.length);
        this.#spans.set(path + move, [left, width]);
        left += width;
        if (timeline.node(path + move)) skippedFrom = left;
      }
      if (last.isCut) this.#cuts.push([last.since, path.length, [skippedFrom, left - skippedFrom]]);
    }
    this.element.height = ROW * rows;
  }
}
