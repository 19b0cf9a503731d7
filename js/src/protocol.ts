// What Python sends and what the front end may ask. Python owns all state and every rule, and
// declares these types: see `tiltfour_widget/modes/protocol.py` and each mode.

import type * as generated from "./generated/protocol";

export type * from "./generated/protocol";

export type Tilt = Extract<generated.Move, "L" | "R">;
export type Drop = Exclude<generated.Move, Tilt>;

/** What `model.send` carries. */
export type Message = generated.Command & generated.Envelope;
