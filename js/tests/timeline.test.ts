import { expect, test } from "vitest";
import type { StepKind, TreeNode, TreeScript } from "../src/protocol";
import { Timeline } from "../src/search/timeline";

const STEPS: [StepKind, string, number][] = [
  ["start", "", 0],
  ["down", "1", 0],
  ["leaf", "11", 1],
  ["up", "1", 1],
  ["up", "", 0],
  ["down", "2", 0],
  ["leaf", "21", 1],
  ["up", "2", 1],
  ["cut", "2", 1],
  ["up", "", 0],
  ["end", "", 0],
];

const node = (path: string, ...states: TreeNode["states"]) => ({ path, states }) as TreeNode;

const timeline = new Timeline({
  steps: STEPS.map(([kind, path, level]) => ({ kind, path, level, said: "" })),
  nodes: [
    node("", { since: 0, value: "?" }, { since: 4, value: "+1", best: "1" }),
    node("1", { since: 1, value: "?" }, { since: 3, value: "+1", best: "1" }),
    node("11", { since: 2, value: "+1" }),
    node("2", { since: 5, value: "?" }),
  ],
  landmarks: [8],
} as TreeScript);

test("a jump goes over one subtree, both ways", () => {
  const forward = STEPS.map((_, index) => timeline.over(index, 1));
  const back = STEPS.map((_, index) => timeline.over(index, -1));
  expect(forward).toEqual([4, 4, 3, 4, 9, 9, 7, 8, 9, 10, 10]);
  expect(back).toEqual([0, 0, 0, 0, 0, 4, 4, 4, 7, 4, 9]);
});

test("a jump to a landmark stays where there is none", () => {
  expect([0, 8, 9].map((index) => timeline.landmark(index, 1))).toEqual([8, 8, 9]);
  expect([0, 8, 9].map((index) => timeline.landmark(index, -1))).toEqual([0, 8, 8]);
});

test("nothing shows before the search has found it", () => {
  const values = [0, 1, 2, 3].map((index) => timeline.state("1", index)?.value);
  expect(values).toEqual([undefined, "?", "?", "+1"]);
  expect([3, 4].map((index) => timeline.bestLine("", index))).toEqual(["", "11"]);
  expect([0, 4, 5].map((index) => timeline.nodesReached(index))).toEqual([1, 3, 4]);
});
