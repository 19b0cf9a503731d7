// The step and the node on show, which all views share, and the solver's answers for them.

import type { AnyModel } from "@anywidget/types";
import { unpack } from "../bytes";
import { type Health, Link } from "../link";
import type { TreeScript, TreeSnapshot, Truth } from "../protocol";
import { prefixes, Timeline } from "./timeline";

export type Traits = { snapshot: TreeSnapshot; step: number; _script: string };

export interface Shown {
  timeline: Timeline;
  index: number;
  /** The node that the details describe. */
  focus: string;
  /** Each node on it has its moves laid out. It leads through `focus`. */
  line: string;
  /** The person has opened that node, and the search is not there. */
  isBrowsing: boolean;
  truths: ReadonlyMap<string, Truth>;
  health: Health;
  problem: string;
}

export class Place {
  readonly #model: AnyModel<Traits>;
  readonly #link: Link<TreeSnapshot>;
  readonly #listeners = new Set<(shown: Shown) => void>();
  readonly #truths = new Map<string, Truth>();
  #packed = "";
  #timeline: Timeline | null = null;
  #index = 0;
  #opened: string | null = null;
  #health: Health = "ok";
  #isAsking = false;
  #askedAbout: string | null = null;
  #isDue = false;

  constructor(model: AnyModel<Traits>) {
    this.#model = model;
    this.#link = new Link(model.get("snapshot"), (message) => model.send(message));
    model.on("change:snapshot", () => this.#link.receive(model.get("snapshot")));
    for (const name of ["step", "_script"]) model.on(`change:${name}`, () => this.#refreshSoon());
  }

  /** Returns the function that detaches the listener. */
  attach(listener: (shown: Shown) => void): () => void {
    this.#listeners.add(listener);
    const detach = this.#link.attach((_, health) => {
      this.#health = health;
      this.#refreshSoon();
    });
    return () => {
      this.#listeners.delete(listener);
      detach();
    };
  }

  close(): void {
    this.#link.close();
  }

  go(index: number): void {
    if (!this.#timeline) return;
    this.#opened = null;
    this.#model.set("step", this.#timeline.within(index));
    try {
      this.#model.save_changes();
    } catch {
      // The kernel is gone, and stepping needs none.
    }
    this.#refresh();
  }

  /** Looks at a node as it is at this step. */
  open(path: string): void {
    if (!this.#timeline?.state(path, this.#index)) return;
    this.#opened = path;
    this.#refresh();
  }

  /** Later, as a host may report the parts of one update one by one. */
  #refreshSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#refresh();
    });
  }

  #refresh(): void {
    if (this.#packed !== this.#model.get("_script")) void this.#load(this.#model.get("_script"));
    const timeline = this.#timeline;
    if (!timeline) return;
    const index = timeline.within(this.#model.get("step"));
    if (index !== this.#index) this.#opened = null;
    this.#index = index;
    const { truths, problem } = this.#model.get("snapshot");
    for (const [path, truth] of Object.entries(truths)) this.#truths.set(path, truth);
    const step = timeline.step(index);
    const focus = this.#opened ?? step.path;
    const shown = {
      timeline,
      index,
      focus,
      line: step.kind === "end" ? timeline.bestLine(focus, index) : focus,
      isBrowsing: focus !== step.path,
      truths: this.#truths,
      health: this.#health,
      problem: problem ?? "",
    };
    for (const listener of this.#listeners) listener(shown);
    this.#askForTruths(timeline, shown.line);
  }

  async #load(packed: string): Promise<void> {
    [this.#packed, this.#timeline, this.#opened, this.#askedAbout] = [packed, null, null, null];
    this.#truths.clear();
    const script = await unpack<TreeScript>(packed);
    if (packed !== this.#packed) return;
    this.#timeline = new Timeline(script);
    this.#refresh();
  }

  /** One question at a time, so that fast stepping does not flood the kernel. */
  #askForTruths(timeline: Timeline, line: string): void {
    const lacks = (path: string) => timeline.node(path) && !this.#truths.has(path);
    const isLacking = prefixes(line).some((path) =>
      ["", ...timeline.script.moves].some((move) => lacks(path + move)),
    );
    const isAsked = this.#askedAbout === line && this.#model.get("snapshot").pending;
    if (!isLacking || isAsked || this.#isAsking || this.#health === "gone") return;
    const [before, wasAsked] = [this.#truths.size, this.#askedAbout === line];
    [this.#isAsking, this.#askedAbout] = [true, line];
    void this.#link.send({ type: "lookAt", path: line }).then(() => {
      // A kernel that has nothing to say is not asked again and again.
      const isFruitless = wasAsked && this.#truths.size === before;
      setTimeout(
        () => {
          this.#isAsking = false;
          if (this.#listeners.size > 0) this.#refreshSoon();
        },
        isFruitless ? 1000 : 0,
      );
    });
  }
}
