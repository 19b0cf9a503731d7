// "How to play": the rules and the keys, on a sheet that covers the panel.

import { button, holdsFocus, html } from "../dom";
import { bringIntoView } from "../fit";
import { icon } from "../icons";
import type { Catalog } from "../protocol";
import "./help.css";

const RULES: [topic: string, rule: string][] = [
  ["Make four in a row:", "across, up or along a diagonal. Coral goes first."],
  ["On your turn,", "drop a disc in a column or tilt the board."],
  [
    "A tilt",
    "turns the board a quarter, left or right, and then every disc falls. You have one tilt a " +
      "game, and cannot use it on an empty board.",
  ],
  [
    "After a tilt,",
    "lines count only once the discs have fallen. If both players have four, the tilter wins. " +
      "If only the other player has four, they win.",
  ],
  ["A full board", "with no four is a draw, even if a tilt is left."],
  ["Classic", "has six rows and no tilts."],
];

const QUESTIONS: [question: string, answer: string][] = [
  ["Which way do the discs go?", "Left: the bottom row becomes column 7. Right: column 1."],
  ["May I tilt and drop in one turn?", "No: a turn is one or the other."],
  ["What if a tilt changes nothing?", "It is allowed, and it is spent."],
  ["Does five in a row count?", "Yes, as one win."],
];

const FULL_GAME_QUESTIONS: typeof QUESTIONS = [
  ["Who wins with perfect play?", "Coral, in 15 moves from the centre column."],
  ["What does “Win in 2” mean?", "Your second move makes four, whatever the reply."],
  [
    "What are the stars?",
    "One for each character beaten; with a ring, without undo, hint or analysis.",
  ],
  ["Where are my earlier games?", "All in My games, to resume, review or export."],
];

type Keys = [keys: string[], effect: string][];

const KEYS: Keys = [
  [["←", "→"], "Choose a column"],
  [["Enter", "Space"], "Drop there"],
  [["1–7"], "Drop in that column"],
  [["L", "R"], "Tilt left or right"],
  [["U", "Ctrl+Z"], "Undo or retry"],
];

const FULL_GAME_KEYS: Keys = [
  [["H"], "Hint"],
  [["N"], "Next puzzle or step"],
  [["P"], "Pause a watched game"],
];

const NOTEBOOK_KEYS: Keys = [[["Esc"], "Back to the notebook"]];

const ANALYSIS_KEYS: Keys = [
  [["←", "→"], "Back, forward"],
  [["Home", "End"], "First, last"],
  [["Shift+← →"], "Choose a column"],
  [["B"], "Play the best move"],
  [["W"], "Why?"],
  [["Y", "Ctrl+Y"], "Redo"],
];

export class Help {
  readonly toggle = button(
    { class: "t4-link", "aria-expanded": "false" },
    () => this.#setOpen(!this.isOpen),
    icon("question"),
    "How to play",
  );
  readonly element = html("div", {
    class: "t4-help",
    role: "group",
    "aria-label": "Rules and keys",
    tabindex: 0,
    hidden: "",
  });
  /** Hears of what the person does, and not of `show`. */
  onToggle = (): void => {};
  readonly #covered: HTMLElement;

  constructor(covered: HTMLElement, host: Catalog["host"]) {
    this.#covered = covered;
    const inFullGame = <Item>(...items: Item[]) => (host === "guest page" ? [] : items);
    this.element.append(
      section(
        "Rules",
        entries(RULES),
        section("Common questions", entries([...QUESTIONS, ...inFullGame(...FULL_GAME_QUESTIONS)])),
        html("p", {}, "Tilt Four was invented by PlayTrova."),
      ),
      section(
        "Keys",
        keys([
          ...KEYS,
          ...inFullGame(...FULL_GAME_KEYS),
          ...(host === "notebook" ? NOTEBOOK_KEYS : []),
        ]),
        ...inFullGame(section("In analysis", keys(ANALYSIS_KEYS))),
        button({ class: "t4-button t4-primary" }, () => this.close(), "Close"),
      ),
    );
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  close(): void {
    this.#setOpen(false);
  }

  press(key: string): boolean {
    if (key === "escape") this.close();
    return key === "escape";
  }

  #setOpen(open: boolean): void {
    if (open === this.isOpen) return;
    this.show(open);
    this.onToggle();
  }

  show(open: boolean): void {
    if (holdsFocus(this.element)) this.toggle.focus({ preventScroll: true });
    if (this.isOpen) bringIntoView(this.element);
    this.element.hidden = !open;
    this.toggle.setAttribute("aria-expanded", `${open}`);
    if (open) this.element.focus({ preventScroll: true });
    this.#covered.inert = open;
  }
}

function section(title: string, ...content: Node[]): HTMLElement {
  return html("div", {}, html("div", { class: "t4-help-title" }, title), ...content);
}

function entries(list: [string, string][]): HTMLElement {
  const items = list.map(([topic, rule]) => html("li", {}, html("strong", {}, topic), ` ${rule}`));
  return html("ul", {}, ...items);
}

function keys(list: Keys): HTMLElement {
  const rows = list.flatMap(([names, effect]) => [
    html("dt", {}, ...names.map((name) => html("kbd", {}, name))),
    html("dd", {}, effect),
  ]);
  return html("dl", {}, ...rows);
}
