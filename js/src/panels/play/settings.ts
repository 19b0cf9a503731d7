// The variant switch and the tilt-preview setting.

import { html, setEnabled } from "../../dom";
import type { Send } from "../../link";
import { type Choice, Switch, variantChoice } from "../../parts/choices";
import type { PlayScreen, Variant } from "../../protocol";

export class Settings {
  readonly element: HTMLElement;
  readonly #variant: Choice<Variant>;
  readonly #preview: Switch;

  constructor(send: Send) {
    this.#variant = variantChoice(send);
    this.#preview = new Switch("Preview tilts", (on) => send({ type: "setTiltPreview", on }));
    this.element = html(
      "div",
      { class: "t4-settings" },
      this.#variant.element,
      this.#preview.element,
    );
  }

  update(screen: PlayScreen): void {
    this.#variant.update(screen.variant);
    this.#preview.update(screen.tiltPreview);
    setEnabled(this.#preview.element, screen.variant === "tilt");
  }
}
