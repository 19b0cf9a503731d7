// A game's moves as buttons, with its variations in brackets.

import { button, html } from "../dom";
import type { ListEntry } from "../protocol";
import "./move-list.css";

/** The children of a `.t4-list`. */
export function listItems(entries: ListEntry[], goTo: (path: string) => void): HTMLElement[] {
  let depth = 0;
  return entries.map((entry) => {
    if (entry.kind === "bracket") depth += entry.text === "(" ? 1 : -1;
    if (entry.kind === "comment") return html("span", { class: "t4-comment" }, entry.text);
    if (entry.kind === "bracket")
      return html("span", { class: "t4-bracket" }, entry.text === "(" ? " (" : ") ");
    const { path, number } = entry;
    const label = [html("span", {}, number && `${number} `), path.slice(-1)];
    // The arrow keys reach every move, so the list is one stop for Tab.
    const attributes = { class: depth ? "t4-aside" : "", "data-path": path, tabindex: -1 };
    return button(attributes, () => goTo(path), ...label);
  });
}

export function markCurrent(list: HTMLElement, path: string, scrolls: boolean): void {
  for (const move of list.querySelectorAll("button")) {
    const isCurrent = move.dataset.path === path;
    move.setAttribute("aria-current", `${isCurrent}`);
    // Not scrollIntoView, which would scroll the notebook too.
    if (isCurrent && scrolls) list.scrollTop = move.offsetTop - list.clientHeight / 2;
  }
}
