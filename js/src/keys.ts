// Keeps the game's keys inside the widget, leaves other chords to the host, and hands the focus
// back on Escape.

import { SHIELD } from "./dom";

/** Takes a key such as "4", "l", "arrowleft" or "ctrl+z", and says whether it was used. */
export type KeyHandler = (key: string) => boolean;

export const UNDO_KEYS = ["u", "ctrl+z"];
export const REDO_KEYS = ["y", "ctrl+y", "ctrl+shift+z"];

const TEXT_FIELD = ":is(input:not([type=range]), textarea):not([readonly])";
const FIELD = "input, textarea, select";
// With Enter, the host would run the cell again and replace the game.
const OWN_CHORD = /^ctrl\+(y|(shift\+)?z|.*enter)$/;
// These reach the page, but not Jupyter's shortcuts, which would cut or move the cell.
const EDITING_CHORD = /^ctrl\+(shift\+)?([acvx]|arrow.*|home|end|backspace|delete)$/;

/** Returns the function that stops it. */
export function captureKeys(root: HTMLElement, handle: KeyHandler): () => void {
  // A notebook may take a paste in a field for a paste of cells.
  for (const type of ["paste", "copy", "cut"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  root.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (isForHost(key)) return;
    event.stopPropagation();
    const target = event.target as Element;
    // A menu or a slider needs its arrows, but after using one, 4 must still drop a disc.
    const isForField = target.matches(/^(\S|ctrl\+.*[yz])$/.test(key) ? TEXT_FIELD : FIELD);
    if (event.defaultPrevented || (isForField && key !== "escape")) return;
    // Holding a key down must not play a whole column or undo a whole game.
    const isHeld = event.repeat && /^(.|enter|ctrl\+.*)$/.test(key);
    // Shift+Enter is meant for the cell, and would otherwise press the focused button.
    if (isHeld || key.endsWith("+enter") || handle(key)) event.preventDefault();
    else if (key === "escape") releaseFocus(root);
  });
  return liftShieldForChords(root);
}

function isForHost(key: string): boolean {
  return key.startsWith("ctrl+") && !OWN_CHORD.test(key);
}

/** The shield would block Ctrl+S too, so it comes off for the length of such a key press. */
function liftShieldForChords(root: HTMLElement): () => void {
  let lifted: Element[] = [];
  const restore = () => {
    for (const element of lifted.splice(0)) element.setAttribute(SHIELD, "true");
  };
  const lift = (event: KeyboardEvent) => {
    restore();
    const path = event.composedPath() as Element[];
    const inside = path.slice(0, path.indexOf(root) + 1);
    if (!inside[0]) return;
    const key = nameOf(event);
    // Away from a Mac, Jupyter overlooks the Meta key, and would take Meta+X for X.
    const isChord = event.ctrlKey || navigator.platform.startsWith("Mac");
    if (!isChord || !isForHost(key) || EDITING_CHORD.test(key)) return;
    lifted = inside.filter((element) => element.hasAttribute(SHIELD));
    for (const element of lifted) element.removeAttribute(SHIELD);
    setTimeout(restore);
  };
  // On the window, as Notebook 7 listens on the document before the event comes down.
  addEventListener("keydown", lift, true);
  return () => removeEventListener("keydown", lift, true);
}

/** A control that is hidden or removed drops the focus, and the next key would reach the notebook. */
export function keepFocus(root: HTMLElement): () => void {
  let focused: Element | null = null;
  root.addEventListener("focusin", (event) => {
    focused = event.target as Element;
  });
  root.addEventListener("focusout", () => {
    // A removal reports this too, but before it is complete.
    const left = focused;
    queueMicrotask(() => {
      if (focused === left && left && isShown(left) && !left.matches(":focus")) focused = null;
    });
  });
  const observer = new MutationObserver(() => {
    const isUnclaimed = document.activeElement === document.body || root.matches(":focus-within");
    if (focused && isUnclaimed && !isShown(focused)) root.focus({ preventScroll: true });
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["hidden", "class"] });
  return () => observer.disconnect();
}

function isShown(element: Element): boolean {
  return element.getClientRects().length > 0;
}

function nameOf(event: KeyboardEvent): string {
  // Shift is part of a printed character: some layouts need it for the digits.
  const shift = event.shiftKey && (event.key.length > 1 || event.ctrlKey || event.metaKey);
  return [
    event.ctrlKey || event.metaKey ? "ctrl+" : "",
    event.altKey ? "alt+" : "",
    shift ? "shift+" : "",
    event.key.toLowerCase(),
  ].join("");
}

function releaseFocus(root: HTMLElement): void {
  root.querySelector<HTMLElement>(":focus")?.blur();
  root.blur();
  root.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}
