// One view of a widget: the header, the help, and the panel for the current screen.

import { ignoreRepeatedClicks } from "./clicks";
import { button, html, setText } from "./dom";
import { icon } from "./icons";
import { captureKeys, keepFocus } from "./keys";
import type { Health, Send } from "./link";
import type { Panel, PanelContext } from "./panels/panel";
import { Help } from "./parts/help";
import { logo } from "./parts/logo";
import { Notices } from "./parts/notices";
import { Tabs } from "./parts/tabs";
import type { Catalog, Screen, Snapshot } from "./protocol";
import { followHostTheme } from "./theme";

export interface Setting {
  catalog: Catalog;
  /** False on the guest page, which has one screen and no kernel. */
  inNotebook: boolean;
  openPanel(kind: Screen["kind"], context: PanelContext): Panel;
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
  readonly #stage = html("div", { class: "t4-stage" });
  readonly #help: Help;
  readonly #notices = new Notices(this.#root);
  readonly #backLabel = html("span");
  readonly #back = button(
    { class: "t4-link" },
    () => void this.#context.send({ type: "back" }),
    icon("back"),
    this.#backLabel,
  );
  readonly #tabs: Tabs;
  readonly #context: PanelContext;
  readonly #openPanel: Setting["openPanel"];
  readonly #cleanUps = [
    followHostTheme(this.#root),
    keepFocus(this.#root),
    captureKeys(this.#root, (key) =>
      this.#help.isOpen ? this.#help.press(key) : !!this.#current?.panel.press(key),
    ),
  ];
  #current: { kind: Screen["kind"]; panel: Panel } | null = null;

  constructor({ catalog, inNotebook, openPanel }: Setting, deliver: Send) {
    const send: Send = (command) => {
      if (command.type !== "refresh") this.#notices.noteCommand();
      return deliver(command);
    };
    this.#context = { catalog, inNotebook, send, notices: this.#notices.element };
    this.#openPanel = openPanel;
    this.#help = new Help(this.#stage, inNotebook);
    this.#tabs = new Tabs("Mode", catalog.tabs, this.#stage, (tab) => {
      this.#help.close();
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
          this.#help.toggle,
        ),
        html("div", { class: "t4-body" }, this.#stage, this.#help.element),
      ),
    );
    ignoreRepeatedClicks(this.#root, () => this.#root.dataset.health !== "ok");
  }

  focus(): void {
    this.#root.focus();
  }

  update(
    snapshot: Pick<Snapshot, "tab" | "back" | "notices" | "screen">,
    health: Health,
    asking: boolean,
  ): void {
    this.#root.dataset.health = health;
    this.#root.dataset.asking = `${asking}`;
    this.#tabs.update(snapshot.tab);
    this.#back.hidden = !snapshot.back;
    setText(this.#backLabel, snapshot.back ?? "");
    this.#panelFor(snapshot.screen.kind).update(snapshot.screen);
    this.#notices.update(snapshot.notices, health, asking);
  }

  destroy(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#notices.destroy();
    this.#current?.panel.destroy();
    this.element.remove();
  }

  #panelFor(kind: Screen["kind"]): Panel {
    if (this.#current?.kind !== kind) {
      this.#current?.panel.destroy();
      this.#current = { kind, panel: this.#openPanel(kind, this.#context) };
      this.#stage.replaceChildren(this.#current.panel.element);
    }
    return this.#current.panel;
  }
}
