// What both ends of a connection agree on. `tiltfour_widget/network/` has the kernel's share.

import type { Farewell } from "../protocol";

export const VERSION = 1;
export const LARGEST_COMMAND = 1024;
export const LARGEST_STATE = 16_384;
export const PING = '{"type":"ping"}';
export const GOODBYE = '{"type":"bye"}';
export const PONG = '{"type":"pong"}';

/** Time is counted in beats, which a sleeping or throttled page does not miss. */
export const BEAT_MS = 2000;
/** For last words to leave before their connection is closed. */
export const FAREWELL_MS = 300;
export const SILENT_BEATS = 3;

const MESSAGES_A_SECOND = 10;
const BURST = 40;

/** A token bucket, as in `network/sockets.py`. */
export class Allowance {
  #left = BURST;
  #countedAt = performance.now();

  spend(): boolean {
    const now = performance.now();
    this.#left = Math.min(BURST, this.#left + ((now - this.#countedAt) / 1000) * MESSAGES_A_SECOND);
    this.#countedAt = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}

/** A link ends with its secret. Chat programs may add the punctuation that followed it. */
export function withoutEnding(link: string): string {
  return link.replace(/([#&]secret=[0-9a-f]{32})[^0-9A-Za-z&].*/, "$1");
}

export function farewell(reason: Farewell): string {
  return JSON.stringify({ type: "bye", reason });
}

/** 128 random bits. A page without https has no `randomUUID`. */
export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
