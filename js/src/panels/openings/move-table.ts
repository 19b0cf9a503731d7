// For each move: its value, how forgiving it is, who plays it, and the person's own results.

import { discIcon } from "../../board/shapes";
import { button, html, redrawer } from "../../dom";
import type { Send } from "../../link";
import { COLOR_NAMES } from "../../names";
import { face } from "../../parts/faces";
import { token } from "../../parts/token";
import type { Catalog, Color, ExploreScreen, MoveRow, OwnGames } from "../../protocol";

const HEADINGS = ["Value", "Forgiving", "Played by", "You won"];
const KEY =
  "Forgiving: how many of the winner's next moves keep the win. A winning move first meets the best defence.";
const OFTEN = 10; // percent of a character's games, for its face to show

export class MoveTable {
  readonly #body = html("tbody", { tabindex: -1 });
  readonly element = html(
    "div",
    { class: "t4-move-table" },
    html(
      "table",
      {},
      html(
        "thead",
        {},
        html("tr", {}, html("td"), ...HEADINGS.map((text) => html("th", {}, text))),
      ),
      this.#body,
    ),
    html("div", { class: "t4-remark" }, KEY),
  );
  // The buttons stay while facts arrive, so that a click is not lost.
  readonly #drawRows = redrawer<[MoveRow["move"][], Color]>(this.#body, ([moves, color]) =>
    moves.map((move) => {
      const play = () => void this.#send({ type: "move", move });
      return html("tr", {}, html("th", {}, button({ class: "t4-pick" }, play, token(move, color))));
    }),
  );
  readonly #send: Send;
  readonly #names: Map<string, string>;

  constructor(send: Send, { opponents }: Catalog) {
    this.#send = send;
    this.#names = new Map(opponents.map(({ id, name }) => [id, name]));
  }

  update({ moves, board }: ExploreScreen): void {
    this.#drawRows([moves.map(({ move }) => move), board.turn ?? "coral"]);
    moves.forEach((facts, index) => {
      const row = this.#body.children[index];
      row?.classList.toggle("t4-main", facts.isMain);
      while (row?.children[1]) row.children[1].remove();
      row?.append(
        html("td", {}, html("span", { "data-result": `${facts.result}` }, facts.value)),
        html("td", {}, facts.forgiving),
        html("td", {}, ...this.#players(facts)),
        html("td", {}, ...facts.own.map(ownGames)),
      );
    });
  }

  #players({ players, share }: MoveRow): HTMLElement[] {
    const shares = Object.entries(players);
    if (shares.length === 0) return [];
    const words = shares.map(([id, its]) => `${this.#names.get(id)} ${its}%`).join(", ");
    const faces = shares.filter(([, its]) => its >= OFTEN).map(([id]) => face(id));
    return [described(words, `${share || "<1"}%`, ...faces)];
  }
}

function ownGames({ side, won, drawn, lost }: OwnGames): HTMLElement {
  const words = `As ${COLOR_NAMES[side]}: ${won} won, ${drawn} drawn, ${lost} lost`;
  return described(words, discIcon(side), `${won}/${won + drawn + lost}`);
}

function described(words: string, ...children: (Node | string)[]): HTMLElement {
  return html("span", { role: "img", "aria-label": words, title: words }, ...children);
}
