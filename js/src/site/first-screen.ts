// What the page shows until Python has loaded: the screen that the visitor left, if there is one.

import { withoutEnding } from "../online/wire";
import type { Snapshot } from "../protocol";
import { currentAddress } from "./places";
import type { Settings } from "./settings";

const KEY = `tiltfour-screen ${new URL(".", location.href).pathname}`;
/** This tab's own, and then the last of any tab. */
const STORES = ["sessionStorage", "localStorage"] as const;

interface Kept {
  build: string;
  snapshot: Snapshot;
}

/** An online game is never kept: it ends with its page, and holds secrets. */
export function keepScreen({ game }: Settings, snapshot: Snapshot): void {
  if (snapshot.wiring) return;
  const still = { ...snapshot, modeSince: -1, ack: null, pending: false, back: null, notices: [] };
  const text = JSON.stringify({ build: game, snapshot: still });
  try {
    for (const store of STORES) window[store].setItem(KEY, text);
  } catch {
    // Storage is blocked or full.
  }
}

function keptScreens(): Kept[] {
  try {
    return STORES.flatMap((store) => JSON.parse(window[store].getItem(KEY) ?? "[]"));
  } catch {
    return [];
  }
}

/** A stand-in has no `address`. A page without one is given that of the screen that was left. */
export function firstScreen({ game, snapshot: usual }: Settings): Snapshot {
  const kept = keptScreens();
  const left = kept[0]?.snapshot?.address;
  if (left && !currentAddress()) history.replaceState(null, "", `#${left}`);
  const address = currentAddress();
  const same = kept.find((each) => each.build === game && each.snapshot.address === address);
  if (same) return same.snapshot;
  const isFirstVisit = !address && !navigator.serviceWorker?.controller;
  if (isFirstVisit || usual.screen.kind !== "play") return usual;
  if (!new URLSearchParams(address).has("secret")) {
    const board = { ...usual.screen.board, legal: [] };
    const nobody = { name: "", opponent: null, holdsTilt: null };
    const blank = { seats: { coral: nobody, gold: nobody }, opponent: "", remark: "" };
    const screen = { ...usual.screen, ...blank, board, status: "Opening…", offersLearn: false };
    return { ...usual, address: null, tab: "", screen };
  }
  // A guest need not wait for Python to play.
  const connection = { state: "lost", text: "Connecting to your friend…" } as const;
  return {
    ...usual,
    address: null,
    tab: "friend",
    screen: { kind: "online", game: null, connection, invite: null },
    wiring: { role: "guest", link: withoutEnding(location.href) },
  };
}
