// Messages about the widget itself. They are last in a panel, so they grow without moving
// anything. A reply to a control further up floats beside that control's part of the panel.
// On a small screen they all come first, and can be dismissed.

import type { Loading } from "../chunks";
import { button, html, redrawer } from "../dom";
import { bringIntoView } from "../fit";
import { icon } from "../icons";
import type { Health, Send } from "../link";
import type { Notice } from "../protocol";
import "./notices.css";

export interface ShownNotice extends Notice {
  /** Gives it a "Try again" button. */
  retry?: () => void;
}

const CONNECTION_NOTICES: Record<Health, Notice[]> = {
  ok: [],
  waiting: [{ level: "busy", text: "Waiting for the kernel…" }],
  silent: [
    {
      level: "warning",
      text: "Waiting for the kernel. If no cell is running, run the cell again.",
    },
  ],
  gone: [
    {
      level: "error",
      text: "The kernel has stopped. To play on, run the cell again, and resume there.",
    },
  ],
};

const PARTS = ".t4-header, .t4-stage > * > *";
const NEAR_PX = 60;

export class Notices {
  readonly #replies = html("div", { class: "t4-replies" });
  readonly #others = html("div", { class: "t4-replies" });
  readonly element = html(
    "div",
    { class: "t4-notices", role: "group", "aria-label": "Notices", "aria-live": "polite" },
    this.#replies,
    this.#others,
  );
  readonly #drawReplies = this.#drawer(this.#replies);
  readonly #drawOthers = this.#drawer(this.#others);
  readonly #resizes = new ResizeObserver(() => this.#place());
  #usedPart: Element | null = null;
  #askingPart: Element | null = null;

  readonly #send: Send;

  constructor(root: HTMLElement, send: Send) {
    this.#send = send;
    const note = (event: Event) => {
      this.#usedPart = (event.target as Element).closest(PARTS);
    };
    for (const type of ["click", "keydown", "change"]) root.addEventListener(type, note, true);
    this.#resizes.observe(root);
  }

  noteCommand(): void {
    this.#askingPart = this.#usedPart;
  }

  update(given: ShownNotice[], health: Health, asking: boolean): void {
    // What a stopped kernel last said is no longer true.
    const notices = health === "gone" ? [] : given;
    // The last command's reply does not belong to the next one's control.
    const replies = notices.filter((notice) => notice.isReply && !asking);
    this.#drawReplies([...CONNECTION_NOTICES[health], ...replies]);
    this.#drawOthers(notices.filter((notice) => !notice.isReply));
    this.#place();
  }

  destroy(): void {
    this.#resizes.disconnect();
  }

  /** What is dismissed stays away for as long as it goes on being said. */
  #drawer(group: HTMLElement): (notices: ShownNotice[]) => void {
    let said: ShownNotice[] = [];
    let dismissed: ShownNotice[] = [];
    const isIn = (notices: ShownNotice[], { text }: ShownNotice) =>
      notices.some((each) => each.text === text);
    const dismiss = () => {
      dismissed = said;
      draw([]);
      this.#place();
    };
    const draw = redrawer<ShownNotice[]>(group, (notices) => {
      if (notices.length === 0) return [];
      if (group.closest("[data-fit]:focus-within")) bringIntoView(group);
      const close = button({ "aria-label": "Dismiss" }, dismiss, icon("cross"));
      return [html("div", {}, ...notices.map((each) => this.#element(each))), close];
    });
    return (notices) => {
      said = notices;
      dismissed = dismissed.filter((each) => isIn(said, each));
      draw(said.filter((each) => !isIn(dismissed, each)));
    };
  }

  #element({ level, text, retry, button: offered }: ShownNotice): HTMLElement {
    const press = offered ? () => void this.#send({ type: offered.command }) : retry;
    const buttons = press
      ? [button({ class: "t4-button" }, press, offered?.label ?? "Try again")]
      : [];
    return html("div", { class: `t4-notice t4-${level}` }, text, ...buttons);
  }

  #place(): void {
    const { classList, style, firstChild } = this.#replies;
    classList.remove("t4-floating");
    style.cssText = "";
    if (this.element.closest("[data-fit]")) return;
    const part = firstChild && this.#askingPart?.getBoundingClientRect();
    if (!part?.height || this.element.getBoundingClientRect().top - part.bottom < NEAR_PX) return;
    classList.add("t4-floating");
    const frame = this.#replies.offsetParent?.getBoundingClientRect();
    if (!frame) return;
    style.width = `${part.width}px`;
    style.left = `${part.left - frame.left}px`;
    // Below the board are its buttons, and above it only words.
    const { offsetHeight } = this.#replies;
    const isBoard = this.#askingPart?.matches(".t4-board, :has(> .t4-board)");
    const top = isBoard ? part.top - offsetHeight : part.bottom + 4;
    style.top = `${Math.max(0, Math.min(top - frame.top, frame.height - offsetHeight))}px`;
  }
}

/** For a chunk that has failed. `what` names it for a person. */
export function failureNotice(what: string, { failure, retry }: Loading<unknown>): ShownNotice {
  return { level: "error", text: `${what} could not be loaded. ${failure}`, retry };
}
