import type { Health, Send } from "../link";
import type { Catalog, Screen } from "../protocol";

export interface PanelContext {
  catalog: Catalog;
  send: Send;
  /** Kept up to date by the app; the panel gives it a place in its layout. */
  notices: HTMLElement;
}

/** The screen of one mode. It holds the view's only `role="status"` element. */
export interface Panel<Shown extends Screen = Screen> {
  readonly element: HTMLElement;
  update(screen: Shown, health: Health): void;
  /** Takes a key, and says whether it was used. */
  press(key: string): boolean;
  destroy(): void;
}

export type PanelClass<Shown extends Screen = Screen> = new (context: PanelContext) => Panel<Shown>;

/** What the build makes of a panel's file. */
export interface PanelChunk {
  default: PanelClass;
  styles: string;
}
