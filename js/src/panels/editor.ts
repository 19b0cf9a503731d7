// Setting up a board by hand.

import { Drawing } from "../board/draw";
import { COLUMNS, colorAt } from "../board/geometry";
import { button, html, setEnabled, setText } from "../dom";
import type { Send } from "../link";
import { COLOR_NAMES } from "../names";
import { Choice, Switch, variantChoice } from "../parts/choices";
import { UndoRedo } from "../parts/undo-redo";
import type { Color, EditorScreen, Variant } from "../protocol";
import type { Panel, PanelContext } from "./panel";
import "./editor.css";

const BRUSHES = { C: "Coral", G: "Gold", ".": "Erase" };
const ARROW_STEPS: Record<string, [across: number, up: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
};
const ROWS = 7;

export default class EditorPanel implements Panel<EditorScreen> {
  readonly element: HTMLElement;
  readonly #drawing = new Drawing();
  readonly #grid = html("div", { class: "t4-grid" });
  /** From the floor up, and in each row from the left. */
  readonly #cells: HTMLButtonElement[][] = [];
  readonly #status = html("div", { class: "t4-status", role: "status" });
  readonly #brushes = new Choice("Paint", BRUSHES, (brush) => this.#setBrush(brush));
  readonly #turn: Choice<Color>;
  readonly #variant: Choice<Variant>;
  readonly #tilts = new Map<Color, Switch>();
  readonly #use: HTMLButtonElement;
  readonly #undoRedo: UndoRedo;
  #brush: keyof typeof BRUSHES = "C";
  #cursor = { column: 4, row: 1 };
  #rowCount = ROWS;

  constructor({ send, notices }: PanelContext) {
    this.#undoRedo = new UndoRedo(send);
    this.#addCells(send);
    this.#setBrush("C");
    this.#turn = new Choice("To move", COLOR_NAMES, (color) => send({ type: "setTurn", color }));
    this.#variant = variantChoice(send);
    for (const color of ["coral", "gold"] as const) {
      const change = (held: boolean) => send({ type: "setTilt", color, held });
      this.#tilts.set(color, new Switch(`${COLOR_NAMES[color]} holds a tilt`, change));
    }
    const action = (type: "newGame" | "back" | "useEdit", label: string) =>
      button({ class: "t4-button" }, () => void send({ type }), label);
    this.#use = action("useEdit", "Use this board");
    this.#use.classList.add("t4-primary");
    const labelled = (label: string, control: HTMLElement) =>
      html(
        "div",
        { class: "t4-labelled" },
        html("span", { "aria-hidden": "true" }, label),
        control,
      );
    this.element = html(
      "div",
      { class: "t4-panel t4-editor" },
      html("div", { class: "t4-words" }, this.#status),
      html(
        "div",
        { class: "t4-board t4-scene" },
        html("div", { class: "t4-field" }, this.#drawing.element, this.#grid),
      ),
      labelled("Paint", this.#brushes.element),
      labelled("To move", this.#turn.element),
      html(
        "div",
        { class: "t4-holders" },
        ...[...this.#tilts.values()].map((each) => each.element),
      ),
      labelled("New board", this.#variant.element),
      html("div", { class: "t4-actions" }, ...this.#undoRedo.elements, action("newGame", "Clear")),
      html("div", { class: "t4-actions" }, action("back", "Cancel"), this.#use),
      notices,
    );
  }

  update(screen: EditorScreen): void {
    const { rows, turn, tilts, variant, status, possible } = screen;
    this.#undoRedo.update(screen);
    const picture = { rows, lines: [] };
    this.#drawing.draw(picture);
    this.#rowCount = rows.length;
    this.#cells.forEach((cells, up) => {
      cells.forEach((cell, across) => {
        const holds = colorAt(picture, [across + 1, up + 1]) ?? "empty";
        cell.setAttribute("aria-label", `Column ${across + 1}, row ${up + 1}: ${holds}`);
        cell.classList.toggle("t4-invisible", up >= rows.length);
      });
    });
    this.#moveCursor(this.#cursor.column, this.#cursor.row);
    setText(this.#status, status);
    this.#status.classList.toggle("t4-impossible", !possible);
    setEnabled(this.#use, possible);
    this.#turn.update(turn);
    this.#variant.update(variant);
    for (const [color, control] of this.#tilts) {
      control.update(tilts.includes(color));
      setEnabled(control.element, variant === "tilt");
    }
  }

  press(key: string): boolean {
    const [across, up] = ARROW_STEPS[key] ?? [];
    if (across !== undefined && up !== undefined) {
      const cell = this.#moveCursor(this.#cursor.column + across, this.#cursor.row + up);
      cell?.focus({ preventScroll: true });
      return true;
    }
    const brush = key === "c" ? "C" : key === "g" ? "G" : key === "e" ? "." : null;
    if (brush) this.#setBrush(brush);
    return brush !== null || this.#undoRedo.press(key);
  }

  destroy(): void {}

  #addCells(send: Send): void {
    for (let row = 1; row <= ROWS; row++) {
      const cells = Array.from({ length: COLUMNS }, (_, index) =>
        button({ tabindex: -1 }, () => {
          this.#moveCursor(index + 1, row);
          void send({ type: "paint", column: index + 1, row, disc: this.#brush });
        }),
      );
      this.#cells.push(cells);
      this.#grid.prepend(...cells);
    }
  }

  #setBrush(brush: keyof typeof BRUSHES): void {
    this.#brush = brush;
    this.#brushes.update(brush);
  }

  /** Makes one space the grid's only stop for Tab, and returns it. */
  #moveCursor(column: number, row: number): HTMLButtonElement | undefined {
    const within = (value: number, most: number) => Math.min(Math.max(value, 1), most);
    this.#cursor = { column: within(column, COLUMNS), row: within(row, this.#rowCount) };
    const current = this.#cells[this.#cursor.row - 1]?.[this.#cursor.column - 1];
    for (const cell of this.#cells.flat()) cell.tabIndex = cell === current ? 0 : -1;
    return current;
  }
}
