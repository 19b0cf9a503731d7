import type { Color, Variant } from "./protocol";

export const COLOR_NAMES: Record<Color, string> = { coral: "Coral", gold: "Gold" };
export const VARIANT_NAMES: Record<Variant, string> = { tilt: "Tilt Four", classic: "Classic" };
