// Another kernel may have saved progress or changed a game, or the day may have changed.

import type { Send } from "./link";

// So that the click which brings the focus is for the board that was on show.
const AFTER_THE_CLICK_MS = 600;

/** Asks Python to look again whenever the person comes back. Returns the function that stops it. */
export function refreshOnReturn(root: HTMLElement, send: Send): () => void {
  const refresh = () => void (document.hidden || send({ type: "refresh" }));
  let timer: number | undefined;
  root.addEventListener("focusin", ({ relatedTarget }) => {
    if (root.contains(relatedTarget as Node | null)) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, AFTER_THE_CLICK_MS);
  });
  document.addEventListener("visibilitychange", refresh);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", refresh);
  };
}
