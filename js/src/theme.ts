// Hosts mark their theme on the page; `prefers-color-scheme` follows none of them.
const DARK_BODY = [
  '[data-jp-theme-light="false"]',
  ".dark",
  ".vscode-dark",
  ".vscode-high-contrast:not(.vscode-high-contrast-light)",
  'html[theme="dark"] > body',
].join();

/** Keeps the element's `data-theme` equal to the host's. Returns the function that stops it. */
export function followHostTheme(element: HTMLElement): () => void {
  const apply = () => {
    element.dataset.theme = document.body.matches(DARK_BODY) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  observer.observe(document.body, { attributeFilter: ["class", "data-jp-theme-light"] });
  observer.observe(document.documentElement, { attributeFilter: ["theme"] });
  apply();
  return () => observer.disconnect();
}
