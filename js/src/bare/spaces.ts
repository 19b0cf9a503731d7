// Clicks on spaces, by the pointer and by the keyboard.

import { COLUMNS, colorAt } from "../board/geometry";
import { html, setText } from "../dom";
import type { BareSnapshot, Space } from "../protocol";

const ARROWS = new Map<string, Space>([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, 1]],
  ["arrowdown", [0, -1]],
]);

export class SpacePicker {
  /** It lies exactly over the spaces. On a board with no buttons, it takes the focus. */
  readonly #area = html("div", {
    class: "t4-spaces",
    role: "application",
    "aria-label": "Spaces. The arrow keys move, and Enter clicks.",
    tabindex: 0,
  });
  readonly #cursor = html("div", { class: "t4-cursor" });
  readonly #said = html("div", { class: "t4-unseen", "aria-live": "polite" });
  readonly #clicked: (space: Space) => void;
  #shown: BareSnapshot | null = null;
  #space: Space = [4, 1];
  #pointed: Space | null = null;

  constructor(field: HTMLElement, clicked: (space: Space) => void) {
    this.#clicked = clicked;
    this.#area.append(this.#cursor);
    field.append(this.#area, this.#said);
    const point = (click: MouseEvent) => {
      // A key that presses a button has no place, and a double click is one click.
      this.#pointed = click.detail === 0 || click.detail === 2 ? null : this.#spaceUnder(click);
    };
    field.addEventListener("click", point, true); // before a column's button, which takes it
    field.addEventListener("click", () => {
      const space = this.take();
      if (space) clicked(space);
    });
    field.addEventListener("pointermove", (event) => {
      field.title = this.#heatAt(this.#spaceUnder(event));
    });
    this.#area.addEventListener("focus", () => this.#moveTo(this.#space));
  }

  update(snapshot: BareSnapshot): void {
    this.#shown = snapshot;
    this.#area.inert = snapshot.interactive;
    this.#area.style.setProperty("--t4-rows", `${snapshot.board.rows.length}`);
  }

  press(key: string): boolean {
    const [step, [column, row]] = [ARROWS.get(key), this.#space];
    if (step) this.#moveTo([column + step[0], row + step[1]]);
    else if (key === "enter" || key === " ") this.#clicked(this.#moveTo(this.#space));
    else return false;
    this.#area.focus({ preventScroll: true, focusVisible: true });
    return true;
  }

  /** The space of the click under way. Whoever takes it reports it. */
  take(): Space | null {
    const space = this.#pointed;
    this.#pointed = null;
    if (space) this.#space = space;
    return space;
  }

  #spaceUnder({ x, y }: MouseEvent): Space | null {
    const box = this.#area.getBoundingClientRect();
    const pitch = box.width / COLUMNS;
    const space: Space = [Math.ceil((x - box.left) / pitch), Math.ceil((box.bottom - y) / pitch)];
    return `${this.#onBoard(space)}` === `${space}` ? space : null;
  }

  #onBoard([column, row]: Space): Space {
    const rows = this.#shown?.board.rows.length ?? 1;
    return [Math.min(Math.max(column, 1), COLUMNS), Math.min(Math.max(row, 1), rows)];
  }

  #moveTo(wanted: Space): Space {
    const space = this.#onBoard(wanted);
    const [column, row] = space;
    this.#space = space;
    this.#cursor.style.translate = `${100 * (column - 1)}% ${-100 * (row - 1)}%`;
    const disc = (this.#shown && colorAt(this.#shown.board, space)) ?? "empty";
    setText(this.#said, `Column ${column}, row ${row}: ${disc}. ${this.#heatAt(space)}`);
    return space;
  }

  #heatAt(space: Space | null): string {
    const shade = this.#shown?.overlay.shades.find((shade) => `${shade.space}` === `${space}`);
    return shade ? `Heat ${shade.text}` : "";
  }
}
