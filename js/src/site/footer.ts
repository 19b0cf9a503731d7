// The foot of the page. Where the notebooks would be a dead end, it says what to do.

import { html } from "../dom";

/** `notebooks` is their address, if the site has any. */
export function footer(notebooks: string | null, offlineNote: HTMLElement): HTMLElement {
  const credit = html("span", {}, "Invented by PlayTrova");
  return html("div", { class: "t4-footer" }, notebooks ? way(notebooks) : "", credit, offlineNote);
}

function way(href: string): HTMLElement {
  const element = html("span");
  // In another tab, so that the game here goes on.
  const link = html("a", { href, target: "_blank" }, "Notebooks");
  const phone = matchMedia("(pointer: coarse) and ((width < 620px) or (height < 480px))");
  const draw = () => {
    if (phone.matches) element.replaceChildren("For the notebooks, open this site on a computer");
    else element.replaceChildren(navigator.onLine ? link : "For the notebooks, go online");
  };
  phone.addEventListener("change", draw);
  for (const type of ["online", "offline"]) addEventListener(type, draw);
  draw();
  return element;
}
