// The chunk that a widget fetches on invite or join.

import type { Online } from "../bridge";
import { Guest } from "./guest";
import { Relay } from "./relay";

export const connect: Online["connect"] = (wiring, owner) =>
  wiring.role === "host" ? new Relay(wiring, owner) : new Guest(wiring.link, owner);
