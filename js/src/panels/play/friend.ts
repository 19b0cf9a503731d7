// The ways from a game at one device to a game online.

import { button, html } from "../../dom";
import type { Send } from "../../link";
import { wasHosting } from "../../online/interrupted";
import { line, textField } from "../../parts/fields";

const USUAL = "Take turns on this device, or play online.";
const INTERRUPTED = "Reloading ended your online game and its link. Any moves are in My games.";

export class FriendBox {
  readonly element: HTMLElement;

  constructor(send: Send, isSite: boolean) {
    const isInterrupted = isSite && wasHosting();
    // Not at once: the link is still telling its views of the first snapshot.
    if (isInterrupted) queueMicrotask(() => void send({ type: "setTab", tab: "friend" }));
    const join = () => void send({ type: "join", link: link.value.slice(0, 6000) });
    const invite = () => void send({ type: "invite", https: location.protocol === "https:" });
    const link = textField(
      { "aria-label": "A friend's link", placeholder: "Or paste a friend's link" },
      join,
    );
    this.element = html(
      "div",
      { class: "t4-box t4-stack", hidden: "" },
      html("div", { class: "t4-quiet" }, isInterrupted ? INTERRUPTED : USUAL),
      button({ class: "t4-button" }, invite, "Invite with a link"),
      line(link, button({ class: "t4-button" }, join, "Join")),
    );
  }
}
