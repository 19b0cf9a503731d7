// The characters' portraits, each on a 64 by 64 tile.

import { svg } from "../dom";
import "./faces.css";

const INK = "#252b42";
const WHITE = "#fff";

const area = (fill: string, d: string) => svg("path", { fill, d });
const dot = (fill: string, cx: number, cy: number, r: number) => svg("circle", { fill, cx, cy, r });
const stroke = (color: string, width: number, d: string) =>
  svg("path", { fill: "none", stroke: color, "stroke-width": width, d });
const box = (fill: string, x: number, y: number, width: number, height: number, rx: number) =>
  svg("rect", { fill, x, y, width, height, rx });
const tile = (fill: string) => box(fill, 0, 0, 64, 64, 16);

/** The shapes, and their mirror images on the other side of the face. */
function bothSides(...shapes: SVGElement[]): SVGElement {
  const mirrored = shapes.map((shape) => shape.cloneNode());
  return svg("g", {}, ...shapes, svg("g", { transform: "matrix(-1 0 0 1 64 0)" }, ...mirrored));
}

const robo = () => [
  tile("#cdeee6"),
  stroke("#5d7391", 2.5, "M32 20l3-9"),
  dot("#f2594b", 35, 10, 3.6),
  bothSides(box("#5d7391", 7, 30, 8, 14, 3)),
  box("#93a9c6", 12, 18, 40, 37, 10),
  box(INK, 17, 24, 30, 17, 7),
  dot("#6ff0dc", 25.5, 32.5, 4.4),
  dot("#6ff0dc", 39, 32.5, 3.2),
  stroke(INK, 2.4, "M26 46q6 5 12 0"),
];

const cat = () => [
  tile("#e9ddfb"),
  bothSides(area("#6f7390", "M11 32 12 8l18 13z"), area("#f7b3c2", "m15 25 .6-10 8 6z")),
  area("#8589a6", "M32 17c15 0 23 10 23 21S45 56 32 56 9 49 9 38s8-21 23-21z"),
  stroke("#5c607c", 2.2, "M32 19v7M26 20l1 5M38 20l-1 5"),
  bothSides(
    dot("#f4f2fa", 28, 46, 6),
    area("#c6f07c", "M16 33q7-6 12 3-8 5-12-3z"),
    stroke(INK, 2.6, "M22.5 32.5v3.6"),
    stroke(WHITE, 1.2, "M19 44 6 42M19 47 7 50"),
    stroke(INK, 1.5, "M32 44q-1 5-6 3"),
  ),
  area("#ee7f9b", "M28.5 40.5h7L32 45z"),
];

const fox = () => [
  tile("#dff0c8"),
  bothSides(area("#d9601c", "M10 31 11 6l18 14z"), area("#4a2a22", "m14 23 .5-10 8 7z")),
  area("#f07f2e", "M32 16c14 0 21 7 26 22L32 57 6 38c5-15 12-22 26-22z"),
  bothSides(
    area("#fff8ee", "M6 38q19-5 26.3 13v7Q16 54 6 38z"),
    dot(INK, 23, 34, 2.8),
    stroke(INK, 2, "m17 29 10 3"),
  ),
  dot(INK, 32, 51, 3.6),
  stroke(INK, 1.5, "M37 52q5-1 7-5"),
];

const owl = () => [
  tile("#d5e3fb"),
  area("#8a5a3a", "M8 14l12 5h24l12-5-2 22c0 15-9 23-22 23S10 51 10 36z"),
  bothSides(
    dot("#f6e6c8", 22.5, 35, 11),
    dot("#f5b62b", 23, 35, 6.6),
    dot(INK, 23.5, 35, 3.8),
    dot(WHITE, 22.2, 33.5, 1.2),
    stroke("#523320", 3, "M12 23q11 0 19 7"),
    stroke("#d9b98c", 1.6, "m23 51 3 3 3-3"),
  ),
  area("#f08a24", "m32 37 4 4-4 8-4-8z"),
  area("#f0b01c", "M22 20 20 7l7 5 5-8 5 8 7-5-2 13z"),
];

const perfect = () => [
  tile("#2c2459"),
  dot("#4c3c9c", 32, 29, 24),
  dot("#9480f2", 32, 29, 20),
  area("#f0b01c", "M21 47h22l5 10H16z"),
  area(WHITE, "M16 30q16-17 32 0-16 16-32 0z"),
  dot("#22b8c4", 32, 29.5, 7),
  dot(INK, 32, 29.5, 3.4),
  dot(WHITE, 29.5, 27, 1.5),
  stroke("#ffe08a", 1.5, "M9 9v6M6 12h6M55 44v6M52 47h6"),
];

const casual = () => [
  tile("#ffe7cc"),
  dot("#c98a5b", 32, 36, 20),
  area("#1f9e8f", "M12 30a20 20 0 0 1 40 0z"),
  stroke("#14756b", 4.5, "M13 29h44"),
  bothSides(stroke(INK, 2.2, "M21 39q3-4 6 0")),
  area(WHITE, "M24 44h16a8 7 0 0 1-16 0z"),
];

const strategic = () => [
  tile("#d9e8ee"),
  dot("#454b68", 32, 12, 7),
  dot("#454b68", 32, 33, 21),
  area("#f3c9a5", "M14 34q12-2 18-12 6 10 18 12c1 14-7 22-18 22s-19-8-18-22z"),
  bothSides(dot(INK, 23.5, 38, 7), dot("#eef7ff", 23.5, 38, 5.2), dot(INK, 24, 38, 2.2)),
  stroke(INK, 2, "M30 37h4M28 49q5 2 9-1"),
];

// Two halves that mirror each other, as it mirrors the person.
const rival = () => [
  tile("#dfe3fa"),
  area("#ff6f61", "M32 11a21 21 0 0 0 0 42z"),
  area("#ffc93c", "M32 11a21 21 0 0 1 0 42z"),
  bothSides(area(INK, "M13 24h19v7q-9 9-17 1z"), dot(WHITE, 23, 29, 2.6)),
  stroke(INK, 2.2, "M25 43q8 4 15-2"),
];

const custom = () => [
  tile("#dde5f0"),
  box("#3572a5", 9, 13, 46, 39, 8),
  box(INK, 13, 17, 38, 31, 5),
  stroke("#ffd54a", 3, "m20 25 6 4-6 4M38 29h6M25 39q7 5 14 0"),
];

// In the colour of the seat it is placed in.
const person = () => [
  tile("var(--t4-tint)"),
  dot("var(--t4-edge)", 32, 25, 11),
  area("var(--t4-edge)", "M12 55c0-11 9-16 20-16s20 5 20 16q-20 5-40 0z"),
  bothSides(dot(WHITE, 28, 23, 1.5)),
  stroke(WHITE, 1.8, "M27.5 28.5q4.5 4 9 0"),
];

const FACES = new Map(
  Object.entries({ robo, cat, fox, owl, perfect, casual, strategic, rival, custom, person }),
);

/** The face of an opponent, or of "person". An unknown id gets the face of a Python player. */
export function face(id: string): SVGSVGElement {
  const shapes = (FACES.get(id) ?? custom)();
  return svg("svg", { class: "t4-face", viewBox: "0 0 64 64", "aria-hidden": "true" }, ...shapes);
}
