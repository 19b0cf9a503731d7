// Stands between a model's views and its link, and keeps the connection that Python asks for.
// The code for connections is large, so it is fetched from the kernel on first need.

import type { Load, Loading } from "./chunks";
import type { Health, Link, Listener } from "./link";
import { failureNotice, type ShownNotice } from "./parts/notices";
import type { Command, Report, Screen, Snapshot, Wiring } from "./protocol";

export interface Connection {
  readonly isAsking: boolean;
  /** Takes each snapshot's wiring, as long as it names the same connection. */
  follow(wiring: Wiring): void;
  /** The snapshot with what only the browser knows. */
  overlay(snapshot: Snapshot): Snapshot;
  /** Null if the command, given on a screen of this kind, is for the kernel. */
  send(command: Command, from: Screen["kind"]): Promise<void> | null;
  /** `forGood` is false when only this page is going. */
  close(forGood: boolean): void;
}

export interface ConnectionOwner {
  changed(): void;
  report(report: Report): void;
}

/** What `online/index.ts` exports. */
export interface Online {
  connect(wiring: Wiring, owner: ConnectionOwner): Connection;
}

export class Bridge {
  readonly #link: Link;
  readonly #load: Load<Online>;
  readonly #views = new Set<Listener>();
  #state: [Snapshot, Health, boolean] | null = null;
  #wanted = "";
  #loading: Loading<Online> | null = null;
  #connection: Connection | null = null;
  /** Why the code, once loaded, could not connect. */
  #failure: string | null = null;

  constructor(link: Link, load: Load<Online>) {
    this.#link = link;
    this.#load = load;
  }

  attach(listener: Listener): () => void {
    this.#views.add(listener);
    const detach = this.#link.attach((...state) => {
      this.#state = state;
      this.#rewire();
      this.#tell(listener);
    });
    return () => {
      this.#views.delete(listener);
      this.#rewire();
      detach();
    };
  }

  send(command: Command): Promise<void> {
    const from = this.#state?.[0].screen.kind;
    return (from && this.#connection?.send(command, from)) ?? this.#link.send(command);
  }

  #rewire(): void {
    const [snapshot, health] = this.#state ?? [];
    const wiring = this.#views.size > 0 && health !== "gone" ? snapshot?.wiring : null;
    const wanted = wiring ? `${wiring.link} ${"attempt" in wiring && wiring.attempt}` : "";
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      this.#loading?.cancel();
      this.#connection?.close(!snapshot?.wiring);
      this.#loading = this.#connection = this.#failure = null;
      if (!wiring) return;
      this.#loading = this.#load(() => this.#connect());
      // Not at once: a connection may report as it starts, and the link is still telling its views.
      queueMicrotask(() => this.#connect());
    } else if (wiring) {
      this.#connection?.follow(wiring);
    }
  }

  /** Starts the connection if its code is there. */
  #connect(): void {
    const changed = () => this.#views.forEach((listener) => void this.#tell(listener));
    const report = (report: Report) => this.#link.post(report);
    const [online, wiring] = [this.#loading?.module, this.#state?.[0].wiring];
    try {
      if (online && wiring) this.#connection ??= online.connect(wiring, { changed, report });
    } catch (error) {
      this.#failure = `This page cannot play online: ${error}`;
    }
    changed();
  }

  #tell(listener: Listener): void {
    if (!this.#state) return;
    const [plain, health, asking] = this.#state;
    const snapshot = this.#connection?.overlay(plain) ?? plain;
    const notices = [...snapshot.notices, ...this.#notices()];
    listener({ ...snapshot, notices }, health, asking || !!this.#connection?.isAsking);
  }

  #notices(): ShownNotice[] {
    if (this.#loading?.failure) return [failureNotice("Online play", this.#loading)];
    return this.#failure ? [{ level: "error", text: this.#failure }] : [];
  }
}
