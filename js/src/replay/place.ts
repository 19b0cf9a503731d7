// Keeps a `Replay`'s traits `moves` and `ply` at one place. Views, links and Python all write them.

import type { AnyModel } from "@anywidget/types";
import type { ReplayScript, ReplaySnapshot } from "../protocol";
import { Tree } from "./tree";

export type Traits = { snapshot: ReplaySnapshot; moves: string; ply: number };

export class Place {
  readonly listeners = new Set<() => void>();
  script: ReplayScript;
  path = "";
  readonly #model: AnyModel<Traits>;
  #tree: Tree;

  constructor(model: AnyModel<Traits>) {
    this.#model = model;
    this.script = model.get("snapshot").script;
    this.#tree = new Tree(this.script.frames);
    this.#read();
    for (const name of ["snapshot", "moves", "ply"]) {
      // Later, as a host may report the parts of one update one by one.
      model.on(`change:${name}`, () => queueMicrotask(() => this.#read()));
    }
  }

  go(path: string): void {
    this.path = path;
    for (const listener of this.listeners) listener();
    if (this.#model.get("moves") === path && this.#model.get("ply") === path.length) return;
    this.#model.set("moves", path);
    this.#model.set("ply", path.length);
    try {
      this.#model.save_changes();
    } catch {
      // The kernel is gone, and stepping needs none.
    }
  }

  #read(): void {
    const { script } = this.#model.get("snapshot");
    if (script !== this.script) this.#tree = new Tree(script.frames);
    this.script = script;
    const [moves, ply] = [this.#model.get("moves"), this.#model.get("ply")];
    const wanted = moves === this.path ? this.#tree.along(moves, ply) : moves;
    this.go([wanted, this.path].find((path) => this.#tree.frame(path)) ?? "");
  }
}
