import { svg } from "./dom";

const OUTLINES = {
  L: "M4 4v5h5M4.5 9A8 8 0 1 1 4.6 15",
  R: "M20 4v5h-5M19.5 9A8 8 0 1 0 19.4 15",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14M16 5v14",
  chart: "M3 17l5-7 5 4 8-9",
  cross: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  bulb: "M10 21h4M9.5 17v-1.5a6.5 6.5 0 1 1 5 0V17z",
  question: "M12 2a10 10 0 1 0 .01 0M9.2 9.3a2.9 2.9 0 1 1 4.3 2.5q-1.5.8-1.5 2M12 17v.1",
  star: "m12 2.5 2.9 6.1 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6L2.5 9.5l6.6-.9z",
};

export function icon(name: keyof typeof OUTLINES): SVGSVGElement {
  return svg(
    "svg",
    { class: "t4-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: OUTLINES[name] }),
  );
}
