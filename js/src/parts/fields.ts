// One-line text fields.

import { html } from "../dom";

/** `submit` is called on Enter. */
export function textField(attributes: Record<string, string>, submit?: () => void) {
  const field = html("input", {
    class: "t4-input",
    type: "text",
    spellcheck: "false",
    ...attributes,
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && submit?.());
  return field;
}

/** Takes Python's value only when that has changed, so that typing is not overwritten. */
export function offerValue(field: HTMLInputElement, value: string): void {
  if (field.defaultValue === value) return;
  const isEdited = field.matches(":focus") && field.value !== field.defaultValue;
  const typed = field.value;
  field.defaultValue = value;
  field.value = isEdited ? typed : value;
}

export function line(...children: (Node | string)[]): HTMLElement {
  return html("div", { class: "t4-inline" }, ...children);
}
