// A game that is hosted in the browser ends with its page. This tells the page that comes next.

const KEY = "tiltfour-hosting";

/** Noted beforehand, as a phone may discard a page without telling it. */
export function noteHosting(isHosting: boolean): void {
  try {
    if (isHosting) sessionStorage.setItem(KEY, "yes");
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage is blocked.
  }
}

/** True only once. */
export function wasHosting(): boolean {
  try {
    return sessionStorage.getItem(KEY) !== null;
  } catch {
    return false;
  } finally {
    noteHosting(false);
  }
}
