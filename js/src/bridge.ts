// Stands between a model's views and its link, and keeps the connection that Python asks for.
// The code for connections is large, so it is fetched from the kernel on first need.

import type { Health, Link, Listener } from "./link";
import type { Command, Report, Snapshot, Wiring } from "./protocol";

export interface Connection {
  readonly isAsking: boolean;
  /** Takes each snapshot's wiring, as long as it names the same connection. */
  follow(wiring: Wiring): void;
  /** The snapshot with what only the browser knows. */
  dress(snapshot: Snapshot): Snapshot;
  /** Null if the command is for the kernel. */
  send(command: Command): Promise<void> | null;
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
  readonly #load: () => Promise<Online>;
  readonly #views = new Set<Listener>();
  #state: [Snapshot, Health, boolean] | null = null;
  #wanted = "";
  #connection: Connection | null = null;
  #failure: string | null = null;

  constructor(link: Link, load: () => Promise<Online>) {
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
    // During a review the connection stays, but the moves are for this kernel.
    const connection = this.#state?.[0].screen.kind === "online" ? this.#connection : null;
    return connection?.send(command) ?? this.#link.send(command);
  }

  #rewire(): void {
    const [snapshot, health] = this.#state ?? [];
    const wiring = this.#views.size > 0 && health !== "gone" ? snapshot?.wiring : null;
    const wanted = wiring ? `${wiring.link} ${"attempt" in wiring && wiring.attempt}` : "";
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      this.#connection?.close(!snapshot?.wiring);
      this.#connection = this.#failure = null;
      if (wiring) void this.#connect(wiring, wanted);
    } else if (wiring) {
      this.#connection?.follow(wiring);
    }
  }

  async #connect(wiring: Wiring, wanted: string): Promise<void> {
    const changed = () => this.#views.forEach((listener) => void this.#tell(listener));
    const report = (report: Report) => this.#link.post({ type: "report", ...report });
    try {
      const online = await this.#load();
      if (this.#wanted !== wanted || this.#connection) return;
      this.#connection = online.connect(wiring, { changed, report });
    } catch (error) {
      this.#failure = `This page cannot play online: ${error}`;
    }
    changed();
  }

  #tell(listener: Listener): void {
    if (!this.#state) return;
    const [plain, health, asking] = this.#state;
    const snapshot = health === "gone" ? cutOff(plain) : (this.#connection?.dress(plain) ?? plain);
    const failure = this.#failure ? [{ level: "error" as const, text: this.#failure }] : [];
    const notices = [...snapshot.notices, ...failure];
    listener({ ...snapshot, notices }, health, asking || !!this.#connection?.isAsking);
  }
}

function cutOff(snapshot: Snapshot): Snapshot {
  if (snapshot.screen.kind !== "online") return snapshot;
  const connection = { state: "closed" as const, text: "The connection ended with the kernel." };
  return { ...snapshot, screen: { ...snapshot.screen, connection, invite: null } };
}
