// Messages about the widget itself. They scroll in a slot of fixed size, so nothing shifts.

import { html, redrawer } from "../dom";
import type { Health } from "../link";
import type { Notice } from "../protocol";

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

export class Notices {
  readonly element = html("div", {
    class: "t4-notices",
    role: "group",
    "aria-label": "Notices",
    "aria-live": "polite",
    tabindex: -1,
  });
  readonly #draw = redrawer<Notice[]>(this.element, (notices) =>
    notices.map(({ level, text }) => html("div", { class: `t4-notice t4-${level}` }, text)),
  );

  update(fromPython: Notice[], health: Health): void {
    // What a stopped kernel last said is no longer true.
    const notices = [...CONNECTION_NOTICES[health], ...(health === "gone" ? [] : fromPython)];
    this.#draw(notices);
    // In the tab order only while there may be something to scroll.
    this.element.tabIndex = notices.length > 0 ? 0 : -1;
  }
}
