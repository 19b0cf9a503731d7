// The variant switch and the tilt-preview setting.

import { button, html, setEnabled } from "../dom";
import type { Send } from "../link";
import type { PlayScreen, Variant } from "../protocol";

const VARIANTS: [Variant, string][] = [
  ["tilt", "Tilt Four"],
  ["classic", "Classic"],
];

export class Settings {
  readonly element: HTMLElement;
  readonly #variants = new Map<Variant, HTMLButtonElement>();
  readonly #preview: HTMLButtonElement;
  #screen: PlayScreen | null = null;

  constructor(send: Send) {
    for (const [variant, label] of VARIANTS) {
      const choose = () => {
        if (variant !== this.#screen?.variant) void send({ type: "setVariant", variant });
      };
      this.#variants.set(variant, button({}, choose, label));
    }
    this.#preview = button(
      { class: "t4-switch", role: "switch" },
      () => void send({ type: "setTiltPreview", on: !this.#screen?.tiltPreview }),
      "Preview tilts",
    );
    const attributes = { class: "t4-segments", role: "group", "aria-label": "Variant" };
    this.element = html(
      "div",
      { class: "t4-settings" },
      html("div", attributes, ...this.#variants.values()),
      this.#preview,
    );
  }

  update(screen: PlayScreen): void {
    this.#screen = screen;
    for (const [variant, element] of this.#variants) {
      element.setAttribute("aria-pressed", `${variant === screen.variant}`);
    }
    this.#preview.setAttribute("aria-checked", `${screen.tiltPreview}`);
    setEnabled(this.#preview, screen.variant === "tilt");
  }
}
