// Small builders for elements. Strings become text nodes, so nothing here can inject markup.

type Attributes = Record<string, string | number>;
type Child = Node | string;

/** Keeps Jupyter's shortcuts off. It must be on the focused element itself, not on a wrapper. */
export const SHIELD = "data-lm-suppress-shortcuts";

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = fill(document.createElement(tag), attributes, children);
  if (element.tabIndex >= 0 || "tabindex" in attributes) element.setAttribute(SHIELD, "true");
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A button that ignores presses while `setEnabled` has it off. */
export function button(
  attributes: Attributes,
  onPress: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => {
    if (isEnabled(element)) onPress();
  });
  return element;
}

/** Not the `disabled` attribute: that drops the focus, and the next key would reach the notebook. */
export function setEnabled(element: Element, enabled: boolean): void {
  element.setAttribute("aria-disabled", `${!enabled}`);
}

export function isEnabled(element: Element): boolean {
  return element.getAttribute("aria-disabled") !== "true";
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Rebuilds an element's content only when its data has changed, and keeps the focus nearby. */
export function redrawer<Data>(element: HTMLElement | SVGElement, draw: (data: Data) => Child[]) {
  let drawn = "";
  return (data: Data): void => {
    const wanted = JSON.stringify(data);
    if (wanted === drawn) return;
    drawn = wanted;
    if (holdsFocus(element)) element.focus({ preventScroll: true });
    element.replaceChildren(...draw(data));
  };
}

/** Unlike `document.activeElement`, this also works inside a shadow root. */
export function holdsFocus(element: Element): boolean {
  return element.matches(":focus-within");
}

/** Reports when the pointer or the keyboard's focus comes to an element, and when it leaves. */
export function watchAttention(element: HTMLElement, report: (attended: boolean) => void): void {
  // The pointer must move or press: a new screen may put the element under one that rests.
  const come = () => report(true);
  element.addEventListener("pointerenter", () =>
    element.addEventListener("pointermove", come, { once: true }),
  );
  element.addEventListener("pointerdown", come);
  element.addEventListener("pointerleave", () => report(false));
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) report(true);
  });
  element.addEventListener("blur", () => report(false));
}

/** One control takes another's place, and its focus. */
export function showInstead(shown: HTMLElement, gone: HTMLElement): void {
  shown.hidden = false;
  if (holdsFocus(gone)) shown.focus({ preventScroll: true });
  gone.hidden = true;
}
