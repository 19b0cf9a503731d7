// Steps and plays through a game whose frames Python has worked out.

import { Frame } from "../bare/frame";
import { BoardView } from "../board";
import { holdsFocus, html, setText } from "../dom";
import { listItems, markCurrent } from "../parts/move-list";
import { Seats } from "../parts/seat";
import { SteadyText } from "../parts/steady-text";
import { type Step, stepFrom } from "../parts/steps";
import type { ReplayFrame, ReplayScript } from "../protocol";
import { Controls } from "./controls";
import { Tree } from "./tree";
import "../parts/viewer.css";
import "./view.css";

const DROP_MS = 900;
const TILT_MS = 2000;
const READING_MS_A_LETTER = 45;
const LONGEST_READING_MS = 6000;

export class ReplayView {
  readonly #frame = new Frame("Tilt Four replay", (key) => this.#press(key));
  readonly element = this.#frame.element;
  readonly #board = new BoardView(() => null);
  readonly #seats = new Seats();
  readonly #status = new SteadyText("t4-status", { role: "status" });
  readonly #value = new SteadyText("t4-remark", { "aria-live": "polite" });
  readonly #comment = new SteadyText("t4-said", {
    role: "note",
    "aria-label": "Comment",
    "aria-live": "polite",
    tabindex: 0,
  });
  readonly #list = html("div", {
    class: "t4-list",
    role: "group",
    "aria-label": "Move list",
    tabindex: 0,
  });
  readonly #problem = html("div", { class: "t4-problem", role: "alert" });
  readonly #controls = new Controls({
    stepped: (step) => this.#step(step),
    slid: (path) => this.#choose(path),
    toggledPlay: () => this.#togglePlay(),
  });
  readonly #moved: (path: string) => void;
  #script: ReplayScript | null = null;
  #tree = new Tree([]);
  #path = "";
  #timer: number | null = null;

  /** `moved` hears of each step that is made here. */
  constructor(moved: (path: string) => void = () => {}) {
    this.#moved = moved;
    this.#board.setInteractive(false);
    this.#board.field.append(this.#problem);
    const words = [this.#status, this.#value, this.#comment].map((each) => each.element);
    this.#frame.root.append(
      html(
        "div",
        { class: "t4-viewer" },
        html("div", { class: "t4-viewer-top" }, this.#seats.element),
        html("div", { class: "t4-viewer-main" }, this.#board.element, this.#controls.element),
        html("div", { class: "t4-viewer-rest" }, ...words, this.#list),
      ),
    );
  }

  show(script: ReplayScript, path = ""): void {
    if (script === this.#script && path === this.#path) return;
    if (script !== this.#script) this.#load(script);
    this.#pause();
    this.#draw(path);
  }

  showProblem(text: string): void {
    setText(this.#problem, text);
  }

  destroy(): void {
    this.#pause();
    this.#board.destroy();
    this.#frame.destroy();
  }

  #load(script: ReplayScript): void {
    const { frames, entries, heading, result } = script;
    this.#script = script;
    this.#tree = new Tree(frames);
    this.#status.reserve(frames.map((frame) => frame.status));
    this.#value.reserve(frames.map((frame) => frame.value));
    this.#comment.reserve(frames.map((frame) => frame.comment));
    const items = listItems(entries, (path) => this.#choose(path));
    for (const item of items) {
      const { path } = item.dataset;
      item.toggleAttribute("data-commented", !!path && !!this.#tree.frame(path)?.comment);
    }
    const hasVariations = entries.some((entry) => entry.kind === "bracket");
    const hasKeys = !matchMedia("(pointer: coarse)").matches;
    const line = (text: string, className = "") =>
      text ? [html("div", { class: className }, text)] : [];
    this.#list.replaceChildren(
      ...line(heading),
      ...(items.length > 0 ? items : line("No moves.")),
      ...line(result, "t4-result"),
      ...line(hasVariations && hasKeys ? "The keys ↑ and ↓ switch between variations." : ""),
    );
  }

  #draw(path: string): void {
    const frame = this.#tree.frame(path);
    if (!frame) return;
    this.#path = path;
    this.#controls.update(path, this.#tree.end(path));
    // Or the focus ring would stay behind on a move that was clicked.
    if (holdsFocus(this.#list)) this.#list.focus({ preventScroll: true });
    markCurrent(this.#list, path, true);
    if (!path) this.#list.scrollTop = 0;
    const reveal = () => {
      this.#seats.update(frame);
      this.#status.set(frame.status);
      this.#value.set(frame.value);
      this.#comment.set(frame.comment);
    };
    this.#board.show(frame.board, { reveal });
  }

  #go(path: string): void {
    this.#draw(path);
    this.#moved(this.#path);
  }

  #choose(path: string): void {
    this.#pause();
    this.#go(path);
  }

  #step(step: Step): void {
    const line = this.#tree.end(this.#path);
    this.#choose(line.slice(0, stepFrom(this.#path.length, step, line.length)));
  }

  #press(key: string): boolean {
    if (this.#controls.steps.press(key)) return true;
    // A long comment scrolls by these, and Space presses a button.
    if (holdsFocus(this.#comment.element)) return false;
    const isUpOrDown = key === "arrowup" || key === "arrowdown";
    if (isUpOrDown) this.#choose(this.#tree.beside(this.#path, key === "arrowup" ? -1 : 1));
    else if (key === " " && !this.element.querySelector("button:focus")) this.#togglePlay();
    else return false;
    return true;
  }

  #togglePlay(): void {
    if (this.#timer !== null) this.#pause();
    else if (this.#path === this.#tree.end(this.#path)) this.#playFrom("");
    else this.#playOn();
  }

  #playOn(): void {
    this.#playFrom(this.#tree.along(this.#path, this.#path.length + 1));
  }

  #playFrom(path: string): void {
    const frame = this.#tree.frame(path);
    const goesOn = frame && path !== this.#tree.end(path);
    this.#timer = goesOn ? setTimeout(() => this.#playOn(), timeOn(frame)) : null;
    this.#controls.setPlaying(!!goesOn);
    this.#go(path);
  }

  #pause(): void {
    if (this.#timer !== null) clearTimeout(this.#timer);
    this.#timer = null;
    this.#controls.setPlaying(false);
  }
}

function timeOn({ path, comment }: ReplayFrame): number {
  const reading = Math.min(READING_MS_A_LETTER * comment.length, LONGEST_READING_MS);
  return (/[LR]$/.test(path) ? TILT_MS : DROP_MS) + reading;
}
