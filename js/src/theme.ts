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
  // marimo puts output with a script in a frame of its own, which has no marks.
  const outer = location.href === "about:srcdoc" ? frameElement?.ownerDocument : null;
  const pages = outer ? [document, outer] : [document];
  const apply = () => {
    element.dataset.theme = pages.some(({ body }) => body.matches(DARK_BODY)) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  for (const { body, documentElement } of pages) {
    observer.observe(body, { attributeFilter: ["class", "data-jp-theme-light"] });
    observer.observe(documentElement, { attributeFilter: ["theme"] });
  }
  apply();
  return () => observer.disconnect();
}

/** For a page of our own: marks it as a host would. */
export function followSystemTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => document.body.classList.toggle("dark", dark.matches);
  dark.addEventListener("change", apply);
  apply();
}
