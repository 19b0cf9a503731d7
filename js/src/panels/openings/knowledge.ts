// How much of the tree the person knows: a block for each position, under the one before it.

import { html, redrawer, svg } from "../../dom";
import type { Block, Knowledge } from "../../protocol";

const STANDINGS = { known: "known", learning: "learning", due: "due", new: "not seen" };

export function knowledgePicture(): [HTMLElement, (knowledge: Knowledge) => void] {
  const element = html("div", { class: "t4-box t4-stack t4-knowledge" });
  const draw = redrawer<Knowledge>(element, ({ summary, counts, blocks }) => {
    const width = Math.max(...blocks.map((block) => block.left + block.width));
    const height = Math.max(...blocks.map((block) => block.depth)) + 1;
    const picture = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
    const key = Object.entries(STANDINGS).map(([standing, words]) =>
      html(
        "span",
        { "data-standing": standing },
        `${counts[standing as Block["standing"]] ?? 0} ${words}`,
      ),
    );
    return [
      html("b", {}, summary),
      svg(
        "svg",
        { ...picture, "aria-hidden": "true", style: `height:${Math.max(12 * height, 24)}px` },
        ...[...blocks].sort((a, b) => +a.isOnLine - +b.isOnLine).map(rectangle),
      ),
      html("div", {}, ...key),
    ];
  });
  return [element, draw];
}

function rectangle({ depth, left, width, standing, isOnLine, name }: Block): SVGElement {
  const states = { "data-standing": standing, "data-on-line": `${isOnLine}` };
  const title = name ? [svg("title", {}, name)] : [];
  return svg("rect", { x: left, y: depth, width, height: 1, ...states }, ...title);
}
