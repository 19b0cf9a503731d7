// Fetches code from the kernel on demand. A model has one loader, which all its views share.

/** How long each attempt waits. A later answer is still taken: the kernel may only be busy. */
const TIMEOUTS_MS = [2000, 4000, 8000];
const NO_ANSWER = "The kernel does not answer. If no cell is running, run the cell again.";
const NO_KERNEL = "The kernel has stopped.";

/** What `widgets/front_end.py` answers with, beside a buffer of code unless it refuses. */
export interface ChunkReply {
  name: string;
  refusal?: string;
}

/** One caller's interest in a chunk. */
export interface Loading<Module> {
  /** Null until it has arrived. */
  readonly module: Module | null;
  /** Why it has not come, in a sentence. Null while it is being tried. */
  readonly failure: string | null;
  retry(): void;
  cancel(): void;
}

/** `changed` is called when the module or the failure changes, but never before this returns. */
export type Load<Module> = (changed: () => void) => Loading<Module>;

interface Entry {
  module: object | null;
  failure: string | null;
  watchers: Set<() => void>;
  timer?: number;
}

export class ChunkLoader {
  readonly #ask: (name: string) => void;
  readonly #evaluate: (code: DataView[]) => Promise<object>;
  readonly #entries = new Map<string, Entry>();

  constructor(
    carried: { name: string },
    ask: (name: string) => void,
    evaluate: (code: DataView[]) => Promise<object>,
  ) {
    this.#ask = ask;
    this.#evaluate = evaluate;
    this.#entries.set(carried.name, { module: carried, failure: null, watchers: new Set() });
  }

  load<Module>(name: string, changed: () => void): Loading<Module> {
    const entry = this.#entries.get(name) ?? { module: null, failure: null, watchers: new Set() };
    this.#entries.set(name, entry);
    if (entry.failure || entry.watchers.size === 0) this.#start(name, entry);
    entry.watchers.add(changed);
    return {
      get module() {
        return entry.module as Module | null;
      },
      get failure() {
        return entry.failure;
      },
      retry: () => this.#start(name, entry),
      cancel: () => {
        entry.watchers.delete(changed);
        if (entry.watchers.size === 0) clearTimeout(entry.timer);
      },
    };
  }

  async receive({ name, refusal }: ChunkReply, code: DataView[]): Promise<void> {
    const entry = this.#entries.get(name);
    // Every page on the kernel hears every answer, and a busy kernel answers each attempt.
    if (!entry || entry.module) return;
    const outcome = refusal ?? (await this.#evaluate(code).catch(String));
    if (entry.module) return;
    if (typeof outcome === "string") end(entry, null, outcome);
    else end(entry, outcome, null);
  }

  #start(name: string, entry: Entry): void {
    if (entry.module) return;
    end(entry, null, null);
    this.#attempt(name, entry, TIMEOUTS_MS);
  }

  #attempt(name: string, entry: Entry, [timeout, ...later]: number[]): void {
    entry.timer = setTimeout(() => {
      if (later.length > 0) this.#attempt(name, entry, later);
      else end(entry, null, NO_ANSWER);
    }, timeout);
    try {
      this.#ask(name);
    } catch {
      end(entry, null, NO_KERNEL);
    }
  }
}

/** Ends the attempt under way, if there is one, and tells the watchers how things stand. */
function end(entry: Entry, module: object | null, failure: string | null): void {
  clearTimeout(entry.timer);
  entry.module = module;
  entry.failure = failure;
  for (const changed of [...entry.watchers]) changed();
}
