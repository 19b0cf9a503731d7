// The one list: the moves in pairs, with their verdicts, comments and variations.

import { button, html, redrawer, setText } from "../../dom";
import type { Send } from "../../link";
import { token } from "../../parts/token";
import type { AnalysisScreen, ListEntry } from "../../protocol";

const EMPTY = "Play on the board, paste a game under Share, or set up a position under Edit.";

export class ScoreSheet {
  /** For what a pane puts before the moves. */
  readonly head = html("div");
  readonly #moves = html("div", { class: "t4-sheet", tabindex: -1 });
  readonly element = html(
    "div",
    { class: "t4-list", role: "group", "aria-label": "Move list", tabindex: 0 },
    this.head,
    this.#moves,
  );
  readonly #draw = redrawer<[string, ListEntry[]]>(this.#moves, (data) => this.#content(...data));
  readonly #send: Send;
  #place = "";

  constructor(send: Send) {
    this.#send = send;
  }

  update({ listing: { heading, entries, verdicts }, path, pane }: AnalysisScreen): void {
    this.#draw([heading, entries]);
    const isReview = pane.kind === "review";
    this.head.hidden = !isReview;
    // In place, so that a verdict that arrives during a click does not take the button away.
    for (const label of this.#moves.querySelectorAll<HTMLElement>(".t4-label")) {
      const verdict = verdicts[label.parentElement?.dataset.path ?? ""];
      setText(label, verdict?.label ?? "");
      label.dataset.tone = verdict?.tone;
    }
    const rows = [...this.element.querySelectorAll<HTMLElement>("[data-path]")];
    for (const row of rows) row.ariaCurrent = `${row.dataset.path === path}`;

    const place = `${pane.kind} ${path}`;
    if (place === this.#place) return;
    const isNewPane = !this.#place.startsWith(pane.kind);
    this.#place = place;
    const current = rows.filter((row) => row.dataset.path === path && row.offsetParent);
    // A review opens at its key moments.
    if (isNewPane && isReview && current.length < 2) this.element.scrollTop = 0;
    else this.#reveal(current);
  }

  /** Not scrollIntoView, which would scroll the notebook too. */
  #reveal(rows: HTMLElement[]): void {
    const { scrollTop, clientHeight } = this.element;
    const isInView = ({ offsetTop, offsetHeight }: HTMLElement) =>
      offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight;
    if (!rows.some(isInView)) this.element.scrollTop = (rows[0]?.offsetTop ?? 0) - clientHeight / 2;
  }

  #content(heading: string, entries: ListEntry[]): Node[] {
    const sheet = html("div");
    const note = heading || (entries.length ? "" : EMPTY);
    if (note) sheet.append(html("div", { class: "t4-note" }, note));
    let line: HTMLElement = sheet;
    for (const entry of entries) {
      if (entry.kind === "move") line.append(this.#move(entry.number, entry.path));
      else if (entry.kind === "comment")
        line.append(html("div", { class: "t4-comment" }, entry.text));
      else if (entry.text === "(") line = line.appendChild(html("div", { class: "t4-sheet" }));
      else line = line.parentElement ?? sheet;
    }
    return [...sheet.children];
  }

  #move(number: string, path: string): HTMLElement {
    // Gold's moves have "3..." or no number.
    const color = /\d\.$/.test(number) ? "coral" : "gold";
    return button(
      // The arrow keys reach every move, so the list is one stop for Tab.
      { class: `t4-${color}`, "data-path": path, tabindex: -1 },
      () => void this.#send({ type: "goTo", path }),
      html("small", {}, number && `${number.replace("...", "…")} `),
      token(path, color),
      html("span", { class: "t4-label" }),
    );
  }
}
