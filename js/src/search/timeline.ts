// A recorded search, and what it had found at any step. Python has run the algorithm.

import type { NodeState, StepKind, TreeNode, TreeScript, TreeStep } from "../protocol";

/** At these a move is finished, so a jump may end there. */
const RESTS = new Set<StepKind>(["start", "up", "cut", "count", "end"]);

export type Way = 1 | -1;

export class Timeline {
  readonly script: TreeScript;
  readonly last: number;
  readonly #nodes: Map<string, TreeNode>;

  constructor(script: TreeScript) {
    this.script = script;
    this.last = script.steps.length - 1;
    this.#nodes = new Map(script.nodes.map((node) => [node.path, node]));
  }

  within(index: number): number {
    return Math.min(Math.max(index, 0), this.last);
  }

  step(index: number): TreeStep {
    return this.script.steps[this.within(index)] as TreeStep;
  }

  node(path: string): TreeNode | undefined {
    return this.#nodes.get(path);
  }

  /** Undefined until the search has reached it. */
  state(path: string, index: number): NodeState | undefined {
    const states = this.#nodes.get(path)?.states ?? [];
    return states[countUpTo(states, (state) => state.since, index) - 1];
  }

  nodesReached(index: number): number {
    return countUpTo(this.script.nodes, reachedAt, index);
  }

  /** The path, and on along each node's best move. */
  bestLine(path: string, index: number): string {
    const best = this.state(path, index)?.best;
    return best ? this.bestLine(path + best, index) : path;
  }

  /** Over a whole subtree, or a whole simulation. */
  over(index: number, way: Way): number {
    const { level } = this.step(index);
    for (let next = index + way; next > 0 && next < this.last; next += way) {
      const step = this.step(next);
      if (RESTS.has(step.kind) && step.level <= level) return next;
    }
    return way > 0 ? this.last : 0;
  }

  /** It stays where it is if there is none that way. */
  landmark(index: number, way: Way): number {
    const { landmarks } = this.script;
    const upTo = (most: number) => countUpTo(landmarks, (each) => each, most);
    return landmarks[way > 0 ? upTo(index) : upTo(index - 1) - 1] ?? index;
  }
}

export function reachedAt(node: TreeNode): number {
  return node.states[0]?.since ?? 0;
}

/** The path itself, and before it each of its beginnings. */
export function prefixes(path: string): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => path.slice(0, length));
}

/** How many of these items, which are in order, come at `most` or before. */
function countUpTo<Item>(items: Item[], key: (item: Item) => number, most: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle] as Item) <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}
