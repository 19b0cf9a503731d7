import type { Snapshot } from "../protocol";

const drawn = new MutationObserver(scrollToTools);

/** On a phone, the control that led here may be far below the board, and so may what it asked for. */
export function scrollToStartOf({ screen }: Snapshot): void {
  scrollTo(0, 0);
  drawn.disconnect();
  if (screen.kind === "analysis" && ["review", "share"].includes(screen.pane.kind)) {
    drawn.observe(document.body, { childList: true, subtree: true });
    scrollToTools();
  }
}

/** Unless the panel's code is still on its way. */
function scrollToTools(): void {
  const tools = document.body.querySelector(".t4-stage > :not([inert]) .t4-tools");
  if (!tools) return;
  drawn.disconnect();
  tools.scrollIntoView({ block: "nearest" });
}
