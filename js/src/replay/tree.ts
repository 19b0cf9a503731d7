// Ways from one frame to another. A place is named by the moves that lead to it.

import type { ReplayFrame } from "../protocol";

export class Tree {
  readonly #frames = new Map<string, ReplayFrame>();
  readonly #sequels = new Map<string, string[]>();

  constructor(frames: ReplayFrame[]) {
    for (const frame of frames) {
      this.#frames.set(frame.path, frame);
      this.#sequels.set(frame.path, []);
      if (frame.path) this.#sequels.get(frame.path.slice(0, -1))?.push(frame.path);
    }
  }

  frame(path: string): ReplayFrame | undefined {
    return this.#frames.get(path);
  }

  /** The end of the line that goes through this place. */
  end(path: string): string {
    const next = this.#sequels.get(path)?.[0];
    return next ? this.end(next) : path;
  }

  /** The place on that line after so many moves, or the nearest. */
  along(path: string, ply: number): string {
    return this.end(path).slice(0, Math.max(ply, 0));
  }

  /** The next or the previous alternative to the latest move that has any. */
  beside(path: string, step: 1 | -1): string {
    for (let place = path; place; place = place.slice(0, -1)) {
      const all = this.#sequels.get(place.slice(0, -1)) ?? [];
      if (all.length > 1) return all.at((all.indexOf(place) + step) % all.length) ?? path;
    }
    return path;
  }
}
