// The link in the page's address. Python reads it; the page only tells an invitation from the rest.

import type { Link } from "../link";
import { withoutEnding } from "../online/wire";
import type { Snapshot } from "../protocol";

/** What to show until Python has loaded. A guest need not wait for that to play. */
export function firstSnapshot(usual: Snapshot): Snapshot {
  if (usual.screen.kind !== "play") return usual;
  // The welcome is for a first visit, and only Python can tell whether a later one needs it.
  const isFirstVisit = !navigator.serviceWorker?.controller;
  if (isFirstVisit && !location.hash) return usual;
  const screen = { ...usual.screen, remark: "", offersLearn: false };
  if (!location.hash) return { ...usual, screen };
  if (!new URLSearchParams(location.hash.slice(1)).has("secret")) {
    const board = { ...screen.board, legal: [] };
    return { ...usual, tab: "", screen: { ...screen, board, status: "Opening the link…" } };
  }
  const connection = { state: "lost", text: "Connecting to your friend…" } as const;
  return {
    ...usual,
    tab: "friend",
    screen: { kind: "online", game: null, connection, invite: null },
    wiring: { role: "guest", link: withoutEnding(location.href) },
  };
}

/**
 * Opens the link now and whenever it changes. Returns the function that takes each snapshot, and
 * clears the address once the person has gone elsewhere, so that a reload does not lead back.
 */
export function followFragment(link: Link): (snapshot: Snapshot) => void {
  let latest: Snapshot | null = null;
  let openedAt: number | undefined;
  const open = async () => {
    openedAt = undefined;
    if (!location.hash) return;
    await link.send({ type: "openLink", link: location.href });
    openedAt = latest?.modeSince;
  };
  addEventListener("hashchange", open);
  void open();
  return (snapshot) => {
    latest = snapshot;
    const hasLeft = openedAt !== undefined && snapshot.modeSince !== openedAt;
    if (!hasLeft || snapshot.wiring?.role === "guest") return;
    openedAt = undefined;
    history.replaceState(null, "", location.pathname + location.search);
  };
}
