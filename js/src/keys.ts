// Keeps key presses inside the widget, and hands the focus back to the host on Escape.

/** Takes a key such as "4", "l", "arrowleft" or "ctrl+z", and says whether it was used. */
export type KeyHandler = (key: string) => boolean;

export function captureKeys(root: HTMLElement, handle: KeyHandler): void {
  // A notebook may take a paste in a field for a paste of cells.
  for (const type of ["paste", "copy", "cut"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.defaultPrevented) return;
    const key = nameOf(event);
    const isField = (event.target as Element).matches("input, textarea, select");
    if (isField && key !== "escape") return;
    // Holding a key down must not play a whole column or undo a whole game.
    const isHeld = event.repeat && /^(.|enter|ctrl\+z)$/.test(key);
    // Shift+Enter is meant for the cell, and would otherwise press the focused button.
    if (isHeld || key.endsWith("+enter") || handle(key)) event.preventDefault();
    else if (key === "escape") releaseFocus(root);
  });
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
