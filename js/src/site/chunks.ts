// The chunks, as files of the site. All are fetched at the start, so that the page can do without
// its server from then on, even when a new build has replaced them there.

import type { Load } from "../chunks";
import * as core from "../core";

export class Chunks {
  readonly #folder: URL;
  readonly #modules = new Map<string, object>();
  readonly #watchers = new Set<() => void>();

  constructor(folder: URL) {
    this.#folder = folder;
  }

  async fetch(name: string): Promise<void> {
    const { tiltFourChunk } = await import(new URL(`${name}.js`, this.#folder).href);
    if (!this.#modules.has(name)) this.#modules.set(name, tiltFourChunk(core));
    for (const changed of [...this.#watchers]) changed();
  }

  /** It never fails: the page reports a missing chunk for the game as a whole. */
  loader<Module>(name: string): Load<Module> {
    const modules = this.#modules;
    return (changed) => {
      const watch = () => modules.has(name) && this.#watchers.delete(watch) && changed();
      if (!modules.has(name)) this.#watchers.add(watch);
      return {
        get module() {
          return (modules.get(name) as Module | undefined) ?? null;
        },
        failure: null,
        retry() {},
        cancel: () => void this.#watchers.delete(watch),
      };
    };
  }
}
