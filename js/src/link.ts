// Carries commands to Python one at a time, and notices when the answers stop coming.

import type { Command, Message, Snapshot } from "./protocol";

/** "waiting" and "silent" are a late and a very late answer; "gone" is a kernel that has ended. */
export type Health = "ok" | "waiting" | "silent" | "gone";

/** Resolves once the command is answered or given up, after the views have seen the answer. */
export type Send = (command: Command) => Promise<void>;

/** `asking` is true while a command awaits its answer. */
export type Listener<State = Snapshot> = (snapshot: State, health: Health, asking: boolean) => void;

interface Request {
  command: Command;
  settle: () => void;
}

const POLL_AFTER_MS = 700;
const WAITING_AFTER_MS = 1000;
const SILENT_AFTER_MS = 6000;
const LONGEST_PAUSE_MS = 60_000;
/** A held arrow key repeats faster than a distant kernel answers. */
const MOST_STEPS_AHEAD = 8;

type Answer = Pick<Snapshot, "revision" | "ack" | "pending"> & { modeSince?: number };

/** It means the same on any screen. */
export function leadsAnywhere({ type }: Command): boolean {
  return type === "setTab" || type === "openLink";
}

export class Link<State extends Answer = Snapshot> {
  /** Tells this page's commands from those of another page on the same kernel. */
  readonly #prefix = `${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}-`;
  readonly #transmit: (message: Message) => void;
  readonly #visitor: string | undefined;
  readonly #views = new Set<Listener<State>>();
  #snapshot: State;
  #health: Health = "ok";
  #serial = 0;
  #viewCount = 0;
  #inFlight: (Request & { serial: number; sentAt: number }) | null = null;
  #queue: Request[] = [];
  #timer: number | undefined;

  constructor(snapshot: State, transmit: (message: Message) => void, visitor?: string) {
    this.#visitor = visitor;
    this.#snapshot = snapshot;
    this.#transmit = transmit;
  }

  /** Calls the listener now and on every change. Returns the function that detaches it. */
  attach(listener: Listener<State>): () => void {
    const view = `${this.#prefix}view${++this.#viewCount}`;
    this.#views.add(listener);
    this.#tell(listener);
    this.post({ type: "attach", view, visitor: this.#visitor });
    this.#watch();
    return () => {
      if (!this.#views.delete(listener)) return;
      this.post({ type: "detach", view });
      this.#watch();
    };
  }

  send(command: Command): Promise<void> {
    return new Promise((settle) => {
      if (command.type === "refresh") {
        this.post(command); // nobody waits for it, so it must not say "waiting for the kernel"
        return settle();
      }
      if (command.type === "step" && this.#queue.length >= MOST_STEPS_AHEAD) return settle();
      this.#queue.push({ command, settle });
      if (this.#inFlight) return;
      this.#sendNext();
      this.#publish();
    });
  }

  receive(snapshot: State): void {
    const answered = this.#isAnsweredBy(snapshot.ack);
    if (snapshot.modeSince !== this.#snapshot.modeSince) {
      // What was clicked while the kernel was busy was meant for the screen that has now gone.
      this.#giveUp(({ command }) => !leadsAnywhere(command));
    } else if (!answered && snapshot.revision !== this.#snapshot.revision) {
      // Something else changed the game, so moves typed ahead were meant for another board.
      this.#giveUp(({ command }) => "move" in command);
    }
    this.#snapshot = snapshot;
    if (answered || !this.#inFlight) this.#health = "ok";
    this.#publish();
    if (answered) {
      this.#inFlight?.settle();
      this.#sendNext();
      this.#publish();
    } else if (!this.#inFlight) {
      this.#watch();
    }
  }

  close(): void {
    this.#views.clear();
    this.#lose();
  }

  /** Python answers in order, so the answer to a later poll stands in for one that was lost. */
  #isAnsweredBy(ack: string | null): boolean {
    if (!this.#inFlight || !ack?.startsWith(this.#prefix)) return false;
    return Number(ack.slice(this.#prefix.length)) >= this.#inFlight.serial;
  }

  #sendNext(): void {
    const request = this.#queue.shift();
    this.#inFlight = request
      ? { ...request, serial: this.#serial + 1, sentAt: performance.now() }
      : null;
    if (request) this.post(request.command);
    this.#watch();
  }

  /** Sends at once, and awaits no answer. */
  post(command: Command): void {
    const id = `${this.#prefix}${++this.#serial}`;
    try {
      this.#transmit({ ...command, id, revision: this.#snapshot.revision });
    } catch {
      this.#lose();
    }
  }

  /** Polls while Python owes an answer or a push, ever more slowly so that polls do not pile up. */
  #watch(pause = this.#inFlight ? WAITING_AFTER_MS : POLL_AFTER_MS): void {
    clearTimeout(this.#timer);
    const expectsNews = this.#inFlight || this.#snapshot.pending;
    if (!expectsNews || this.#views.size === 0 || this.#health === "gone") return;
    this.#timer = setTimeout(() => {
      if (this.#inFlight) {
        const waited = performance.now() - this.#inFlight.sentAt;
        this.#health = waited < SILENT_AFTER_MS ? "waiting" : "silent";
        this.#publish();
      }
      this.post({ type: "poll" });
      this.#watch(Math.min(2 * pause, LONGEST_PAUSE_MS));
    }, pause);
  }

  #lose(): void {
    clearTimeout(this.#timer);
    this.#inFlight?.settle();
    this.#inFlight = null;
    this.#giveUp(() => true);
    this.#health = "gone";
    this.#publish();
  }

  #giveUp(isDropped: (request: Request) => boolean): void {
    for (const request of this.#queue.filter(isDropped)) request.settle();
    this.#queue = this.#queue.filter((request) => !isDropped(request));
  }

  #publish(): void {
    for (const listener of this.#views) this.#tell(listener);
  }

  #tell(listener: Listener<State>): void {
    listener(this.#snapshot, this.#health, this.#inFlight !== null);
  }
}
