// Another kernel may have saved progress, and the day may have changed, while nobody looked.

import type { Send } from "../link";

/** Asks Python to look again whenever the person comes back. Returns the function that stops it. */
export function refreshOnReturn(panel: HTMLElement, send: Send): () => void {
  const refresh = () => void (document.hidden || send({ type: "refresh" }));
  panel.addEventListener("focusin", ({ relatedTarget }) => {
    if (!panel.contains(relatedTarget as Node | null)) refresh();
  });
  document.addEventListener("visibilitychange", refresh);
  return () => document.removeEventListener("visibilitychange", refresh);
}
