// One gesture is one action, on every button not marked `data-repeats`. Keys are left alone, so
// typing ahead works.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

/** `isStalled` says whether the last click still awaits a late answer. */
export function ignoreRepeatedClicks(root: HTMLElement, isStalled: () => boolean): void {
  let isTouch = false;
  let last: { click: MouseEvent; button: Element } | null = null;

  const repeats = (click: MouseEvent, button: Element) => {
    // The second click counts as that even if the first has put another button under it.
    if (click.detail === 2) return true;
    if (!last) return false;
    const pause = click.timeStamp - last.click.timeStamp;
    const distance = Math.hypot(click.x - last.click.x, click.y - last.click.y);
    return (
      (click.detail > 2 && pause < DOUBLE_CLICK_MS) ||
      // Safari counts no taps.
      (isTouch && pause < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX) ||
      (button === last.button && isStalled())
    );
  };
  const notePointer = (event: PointerEvent) => {
    isTouch = event.pointerType === "touch";
  };
  const guard = (click: MouseEvent) => {
    const button = (click.target as Element).closest("button");
    if (!button || click.detail === 0 || button.hasAttribute("data-repeats")) return;
    if (repeats(click, button)) click.stopPropagation();
    else last = { click, button };
  };
  root.addEventListener("pointerdown", notePointer, true);
  root.addEventListener("click", guard, true);
}
