// What `tiltfour site` writes into the page, and what passes between the page and its worker.

import type { Catalog, Message, Snapshot } from "../protocol";

/** Addresses are relative to the page, or absolute. See `site/builder.py`. */
export interface Settings {
  /** The first screen, to show while Python loads. */
  snapshot: Snapshot;
  catalog: Catalog;
  /** The folder of this build's own files, and the chunks in it. */
  game: string;
  chunks: string[];
  notebooks: string | null;
  python: PythonSettings;
}

export interface PythonSettings {
  /** Pyodide's two modules, the folder of its other files, and our packages. */
  loader: string;
  runtime: string;
  folder: string;
  packages: string;
  /** Of all that the worker fetches, for the progress bar. */
  bytes: number;
  variables: Record<string, string>;
}

export interface Visit {
  site: string;
  /** The page's whole address, and what it shows for that until Python has loaded. */
  link: string;
  shown: Snapshot;
}

/** The first message to the worker. All later ones are for the session. */
export type Start = PythonSettings & Visit;

export type ToWorker = Start | Message;

export type FromWorker =
  | { type: "progress"; share: number }
  | { type: "downloaded" }
  | { type: "snapshot"; json: string }
  | { type: "failed"; cause: string };
