// Shows the panel for the current screen, and something in its place while its code is on the way.

import type { Loading } from "./chunks";
import { holdsFocus, html } from "./dom";
import type { Health } from "./link";
import type { Panel, PanelChunk, PanelContext } from "./panels/panel";
import { StandInPanel } from "./panels/stand-in";
import { failureNotice, type ShownNotice } from "./parts/notices";
import type { Screen } from "./protocol";

/** For this long the last screen stays, so that an ordinary load is one change and not two. */
const QUICK_LOAD_MS = 500;

export type LoadPanel = (kind: Screen["kind"], changed: () => void) => Loading<PanelChunk>;

export interface StageOwner {
  /** The outermost element, which gets the panel's styles. */
  scope: HTMLElement;
  /** Calls `update` again with the same screen. */
  redraw(): void;
  focus(): void;
}

export class Stage {
  readonly element = html("div", { class: "t4-stage" });
  /** In the view itself, so that it also works in a shadow root, and goes when the view does. */
  readonly #styles = html("style");
  readonly #context: PanelContext;
  readonly #load: LoadPanel;
  readonly #owner: StageOwner;
  #kind: Screen["kind"] | null = null;
  #loading: Loading<PanelChunk> | null = null;
  /** Null while the last screen is only a still picture. */
  #panel: Panel | null = null;
  #isSlow = false;
  #timer: number | undefined;
  #typedAhead: string[] = [];

  constructor(context: PanelContext, load: LoadPanel, owner: StageOwner) {
    this.#context = context;
    this.#load = load;
    this.#owner = owner;
    owner.scope.append(this.#styles);
  }

  get notices(): ShownNotice[] {
    if (this.#loading?.failure) return [failureNotice("This screen", this.#loading)];
    return this.#isLoading && this.#isSlow ? [{ level: "busy", text: "Loading this screen…" }] : [];
  }

  update(screen: Screen, health: Health): void {
    if (screen.kind !== this.#kind) this.#turnTo(screen.kind);
    const chunk = this.#loading?.module;
    if (chunk) {
      if (!(this.#panel instanceof chunk.default)) this.#showPanel(chunk);
    } else if (!this.#panel) {
      const last = this.element.querySelector<HTMLElement>(":scope > *");
      if (last && this.#isLoading && !this.#isSlow) this.#freeze(last);
      else this.#showStandIn(last?.getBoundingClientRect().height ?? 0);
    }
    this.#panel?.update(screen, health);
  }

  /** Takes a key, and says whether it was used. */
  press(key: string): boolean {
    if (this.#loading?.module) return !!this.#panel?.press(key);
    if (this.#isLoading && !this.#isSlow) this.#typedAhead.push(key);
    return key.startsWith("arrow"); // or the notebook would scroll
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#loading?.cancel();
    this.#panel?.destroy();
  }

  get #isLoading(): boolean {
    return !this.#loading?.module && !this.#loading?.failure;
  }

  #turnTo(kind: Screen["kind"]): void {
    this.destroy();
    if (!(this.#panel instanceof StandInPanel)) this.#panel = null;
    this.#kind = kind;
    this.#isSlow = false;
    this.#typedAhead = [];
    this.#loading = this.#load(kind, () => {
      this.#owner.redraw();
      for (const key of this.#typedAhead.splice(0)) this.press(key);
    });
    if (!this.#isLoading) return;
    this.#timer = setTimeout(() => {
      this.#isSlow = true;
      this.#typedAhead = []; // a move must not be played long after its key
      this.#owner.redraw();
    }, QUICK_LOAD_MS);
  }

  /** Its controls would send commands to a screen that they were not meant for. */
  #freeze(last: HTMLElement): void {
    if (holdsFocus(last)) this.#owner.focus();
    last.inert = true;
  }

  #showStandIn(height: number): void {
    this.#show(new StandInPanel(this.#context, height), "");
  }

  #showPanel({ default: Shown, styles }: PanelChunk): void {
    clearTimeout(this.#timer);
    this.#owner.scope.dataset.t4Screen = `${this.#kind}`;
    this.#show(new Shown(this.#context), styles);
  }

  #show(panel: Panel, styles: string): void {
    this.#panel = panel;
    this.#styles.textContent = styles;
    this.element.replaceChildren(panel.element);
  }
}
