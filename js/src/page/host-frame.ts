// marimo puts output with a script in a frame, which it leaves at a fixed height and with no theme.

import { watchTheme } from "../theme";

/** Does nothing unless the output is all that a frame holds, and the host's page is within reach. */
export function fitHostFrame(output: HTMLElement): void {
  const frame = frameElement as HTMLElement | null;
  const { body, documentElement } = document;
  if (!frame || !output.matches("body > :only-of-type > *")) return;
  body.style.margin = "0";
  new ResizeObserver(() => {
    frame.style.height = `${Math.ceil(output.getBoundingClientRect().height)}px`;
  }).observe(output);
  const stop = watchTheme(frame.ownerDocument, (theme) => {
    body.classList.toggle("dark", theme === "dark");
    documentElement.style.colorScheme = theme; // a frame is see-through only if this matches
  });
  addEventListener("pagehide", stop);
}
