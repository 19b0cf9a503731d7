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
  return watchTheme(document, (theme) => {
    element.dataset.theme = theme;
  });
}

/** Reports a host page's theme now and at each change. Returns the function that stops it. */
export function watchTheme(page: Document, report: (theme: "light" | "dark") => void): () => void {
  const apply = () => report(page.body.matches(DARK_BODY) ? "dark" : "light");
  const observer = new MutationObserver(apply);
  observer.observe(page.body, { attributeFilter: ["class", "data-jp-theme-light"] });
  observer.observe(page.documentElement, { attributeFilter: ["theme"] });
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
