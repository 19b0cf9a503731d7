// Keeps the page's address and history in step with the screen. Python writes and reads addresses.

import type { Link } from "../link";
import type { Help } from "../parts/help";
import type { Snapshot } from "../protocol";

const HELP = "&help";

export function currentAddress(): string {
  return location.hash.slice(1).replace(/&help$/, "");
}

export function currentLink(): string {
  return `${location.href.split("#")[0]}#${currentAddress()}`;
}

export class Places {
  readonly #link: Link;
  readonly #help: Help;
  #latest: Snapshot | null = null;
  /** Of the history's current entry. Null until the next snapshot says what it has led to. */
  #place: string | null = null;
  /** How many moves through the history are under way. The address is theirs meanwhile. */
  #moves = 0;
  #isClosingHelp = false;

  constructor(link: Link, help: Help) {
    this.#link = link;
    this.#help = help;
    history.scrollRestoration = "manual";
    help.show(location.hash.endsWith(HELP));
    help.onToggle = () => this.#followHelp();
    addEventListener("popstate", () => void this.#followHistory());
  }

  /** A new screen, pane or lesson gets an entry of its own. A move only changes the address. */
  follow(snapshot: Snapshot | null): void {
    this.#latest = snapshot;
    if (!snapshot?.address || this.#moves || this.#isClosingHelp) return;
    if (this.#isGuest) {
      this.#place = null; // the invitation stays, so that a reload joins again
      return;
    }
    const parts = new URLSearchParams(snapshot.address);
    const place = `${snapshot.modeSince} ${parts.get("pane")} ${parts.get("lesson")}`;
    const isNew = this.#place !== null && place !== this.#place;
    this.#place = place;
    this.#write(isNew ? "pushState" : "replaceState", isNew ? null : history.state);
  }

  get #isGuest(): boolean {
    return this.#latest ? this.#latest.wiring?.role === "guest" : location.hash.includes("secret=");
  }

  #write(method: "pushState" | "replaceState", state: unknown): void {
    const hash = `#${this.#latest?.address ?? currentAddress()}${this.#help.isOpen ? HELP : ""}`;
    try {
      if (method === "pushState" || hash !== location.hash) history[method](state, "", hash);
    } catch {
      // Safari refuses a page that does this very often. The next snapshot tries again.
    }
  }

  #followHelp(): void {
    if (this.#isGuest) return;
    if (this.#help.isOpen) {
      this.#write("pushState", "help");
    } else if (history.state === "help") {
      this.#isClosingHelp = true;
      history.back();
    } else {
      this.#write("replaceState", null);
    }
  }

  async #followHistory(): Promise<void> {
    this.#help.show(location.hash.endsWith(HELP));
    if (!this.#isClosingHelp && currentAddress() !== this.#latest?.address) {
      this.#moves++;
      await this.#link.send({ type: "openLink", link: currentLink() });
      this.#moves--;
      this.#place = null;
    }
    this.#isClosingHelp = false;
    this.follow(this.#latest);
  }
}
