// One view of a widget: the header, the help, and the panel for the current screen.

import "./board"; // its styles come first, as the others override them
import "./styles/controls.css";
import "./styles/layout.css";
import "./app.css";
import { ignoreRepeatedClicks } from "./clicks";
import { button, html, setText, svg } from "./dom";
import { Fit } from "./fit";
import { icon } from "./icons";
import { persistOnFirstSave } from "./keeping";
import { captureKeys, keepFocus } from "./keys";
import type { Health, Send } from "./link";
import { Help } from "./parts/help";
import { Notices } from "./parts/notices";
import { Tabs } from "./parts/tabs";
import type { Catalog, Snapshot } from "./protocol";
import { refreshOnReturn } from "./refresh";
import { type LoadPanel, Stage } from "./stage";
import { followHostTheme } from "./theme";

export interface AppOptions {
  catalog: Catalog;
  loadPanel: LoadPanel;
  footer?: HTMLElement;
}

export class App {
  /** Focusable, so that the keys work after a click anywhere on the widget. */
  readonly #root = html("div", {
    class: "t4-app",
    role: "group",
    "aria-label": "Tilt Four",
    tabindex: -1,
  });
  readonly element = html("div", { class: "t4-sizer" }, this.#root);
  readonly #stage: Stage;
  readonly help: Help;
  readonly #fit: Fit;
  readonly #notices = new Notices(this.#root, (command) => this.#send(command));
  readonly #backLabel = html("span");
  readonly #back = button(
    { class: "t4-link" },
    () => void this.#send({ type: "back" }),
    icon("back"),
    this.#backLabel,
  );
  readonly #tabs: Tabs;
  readonly #send: Send;
  readonly #cleanUps = [
    followHostTheme(this.#root),
    keepFocus(this.#root),
    persistOnFirstSave(),
    captureKeys(this.#root, (key) =>
      this.help.isOpen ? this.help.press(key) : this.#stage.press(key),
    ),
  ];
  #shown: Parameters<App["update"]> | null = null;

  constructor({ catalog, loadPanel, footer }: AppOptions, deliver: Send) {
    const send: Send = (command) => {
      if (command.type !== "refresh") this.#notices.noteCommand();
      return deliver(command);
    };
    this.#send = send;
    const context = { catalog, send, notices: this.#notices.element };
    this.#stage = new Stage(context, loadPanel, {
      scope: this.element,
      redraw: () => this.#shown && this.update(...this.#shown),
      focus: () => this.focus(),
    });
    this.#fit = new Fit(this.#root, catalog.host);
    this.help = new Help(this.#stage.element, catalog.host);
    this.#tabs = new Tabs("Mode", catalog.tabs, this.#stage.element, (tab) => {
      this.help.close();
      void send({ type: "setTab", tab });
    });
    this.#root.append(
      html(
        "div",
        { class: "t4-card" },
        html(
          "div",
          { class: "t4-header" },
          logo(),
          this.#back,
          this.#tabs.element,
          this.help.toggle,
        ),
        html(
          "div",
          { class: "t4-body" },
          this.#fit.element,
          this.#stage.element,
          this.help.element,
        ),
        footer ?? "",
      ),
    );
    if (catalog.host !== "guest page") this.#cleanUps.push(refreshOnReturn(this.#root, send));
    ignoreRepeatedClicks(this.#root, () => this.#root.dataset.health !== "ok");
  }

  focus(): void {
    this.#root.focus({ preventScroll: true });
  }

  update(
    snapshot: Pick<Snapshot, "tab" | "back" | "notices" | "screen">,
    health: Health,
    asking: boolean,
  ): void {
    this.#shown = [snapshot, health, asking];
    this.#root.dataset.health = health;
    this.#root.dataset.asking = `${asking}`;
    this.#tabs.update(snapshot.tab);
    this.#back.hidden = !snapshot.back;
    setText(this.#backLabel, snapshot.back ?? "");
    this.#fit.update(snapshot.screen, asking);
    this.#stage.update(snapshot.screen, health);
    this.#notices.update([...this.#stage.notices, ...snapshot.notices], health, asking);
  }

  destroy(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#notices.destroy();
    this.#fit.destroy();
    this.#stage.destroy();
    this.element.remove();
  }
}

function logo(): HTMLElement {
  const dot = (color: string, cx: number, cy: number) =>
    svg("circle", { class: `t4-${color}`, cx, cy, r: 3.6 });
  const mark = svg(
    "g",
    { transform: "rotate(-14)" },
    svg("rect", { x: -11, y: -11, width: 22, height: 22, rx: 5 }),
    dot("coral", -4.6, -4.6),
    dot("gold", 4.6, -4.6),
    dot("gold", -4.6, 4.6),
    dot("coral", 4.6, 4.6),
  );
  return html(
    "div",
    { class: "t4-logo", "aria-hidden": "true" },
    svg("svg", { viewBox: "-14 -14 28 28" }, mark),
    "Tilt Four",
  );
}
