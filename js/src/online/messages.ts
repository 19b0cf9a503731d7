// What a guest accepts from a host. Anything else is dropped, and texts are only ever texts.

import { parse } from "valibot";
import * as checks from "../generated/checks";
import type { HostMessage } from "../protocol";
import { LARGEST_STATE } from "./wire";

export function readHostMessage(data: unknown): HostMessage | null {
  if (typeof data !== "string" || data.length > LARGEST_STATE) return null;
  try {
    return parse(checks.HostMessage, JSON.parse(data));
  } catch {
    return null;
  }
}
