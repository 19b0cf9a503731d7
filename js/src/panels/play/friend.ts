// The ways from a game at one device to a game online.

import { button, html } from "../../dom";
import type { Send } from "../../link";
import { line, textField } from "../../parts/fields";

export class FriendBox {
  readonly element: HTMLElement;

  constructor(send: Send) {
    const join = () => void send({ type: "join", link: link.value.slice(0, 6000) });
    const invite = () => void send({ type: "invite", https: location.protocol === "https:" });
    const link = textField(
      { "aria-label": "A friend's link", placeholder: "Or paste a friend's link" },
      join,
    );
    this.element = html(
      "div",
      { class: "t4-box t4-stack", hidden: "" },
      html("div", { class: "t4-quiet" }, "Take turns on this device, or play online."),
      button({ class: "t4-button" }, invite, "Invite with a link"),
      line(link, button({ class: "t4-button" }, join, "Join")),
    );
  }
}
