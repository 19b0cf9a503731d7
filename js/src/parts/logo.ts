import { html, svg } from "../dom";

export function logo(): HTMLElement {
  const dot = (color: string, cx: number, cy: number) =>
    svg("circle", { class: `t4-${color}`, cx, cy, r: 3.6 });
  const mark = svg(
    "g",
    { transform: "rotate(-14)" },
    svg("rect", { x: -11, y: -11, width: 22, height: 22, rx: 5 }),
    dot("coral", -4.6, -4.6),
    dot("gold", 4.6, -4.6),
    dot("gold", -4.6, 4.6),
    dot("coral", 4.6, 4.6),
  );
  return html(
    "div",
    { class: "t4-logo", "aria-hidden": "true" },
    svg("svg", { viewBox: "-14 -14 28 28" }, mark),
    "Tilt Four",
  );
}
