import type { Send } from "../../link";
import { Choice } from "../../parts/choices";

const PARTS = { explore: "Explore", coral: "Train", gold: "As Gold" };

export function partChoice(send: Send): Choice<keyof typeof PARTS> {
  return new Choice("Openings", PARTS, (part) => send({ type: "showOpenings", part }));
}
