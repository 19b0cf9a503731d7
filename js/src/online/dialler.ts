// Keeps a guest connected: it dials, falls back, notices silence and dials again.

import { parse } from "valibot";
import * as checks from "../generated/checks";
import type { HostMessage } from "../protocol";
import { hasWebRtc, type Invitation } from "./invitation";
import { dataChannel, type Line, type LineListener, type Stage, webSocket } from "./lines";
import { ANSWER_BEATS, Timeout } from "./timeout";
import { BEAT_MS, FAREWELL_MS, LARGEST_STATE, PING, SILENT_BEATS } from "./wire";

const FALL_BACK_MS = 3000;
/** Once the browsers have heard of each other, a path is found soon or never. */
const PATH_BEATS = 6;
const LONGEST_PAUSE_BEATS = 5;
/** From the host, who answers each of the guest's and has news of its own. */
const MESSAGES_A_BEAT = 60;

export interface DiallerListener {
  /** Null is a message that was not understood. */
  heard(message: HostMessage | null): void;
  /** `line` has changed, or another beat has passed. */
  changed(): void;
}

export class Dialler {
  /** The line on which the host has answered. */
  line: Line | null = null;
  failures = 0;
  /** Where the last attempt ended. */
  stuckAt: Stage = "host";
  readonly #invitation: Invitation;
  readonly #hello: string;
  readonly #listener: DiallerListener;
  readonly #lines = new Set<Line>();
  readonly #beat = setInterval(() => this.#onBeat(), BEAT_MS);
  readonly #timeout = new Timeout();
  #timedStage: Stage | null = null;
  #channel: Line | null = null;
  #fallBackTimer: number | undefined;
  #hasFallenBack = false;
  #quietBeats = 0;
  #messages = 0;

  readonly #lineListener: LineListener = {
    opened: (line) => line.send(this.#hello),
    heard: (line, data) => this.#lines.has(line) && this.#hear(line, data),
    ended: (line) => {
      if (!this.#lines.delete(line)) return;
      line.close();
      if (line !== this.line) this.#fallBack();
      if (this.#lines.size === 0) this.hangUp();
    },
  };

  constructor(invitation: Invitation, hello: string, listener: DiallerListener) {
    this.#invitation = invitation;
    this.#hello = hello;
    this.#listener = listener;
    this.#dial();
  }

  /** What the attempt under way has long been waiting for. */
  get slowAt(): Stage | null {
    return this.#timeout.isSlow ? this.#timedStage : null;
  }

  get #stage(): Stage {
    // On one network the host is its own broker, and needs no path.
    return (!this.#invitation.fallback && this.#channel?.awaits) || "host";
  }

  /** It dials again after a pause, which grows with each failure. */
  hangUp(): void {
    this.stuckAt = this.#stage;
    this.#timeout.failed();
    this.#keepOnly(null);
    this.failures++;
    this.#listener.changed();
  }

  stop(finalMessage: string | null): void {
    clearInterval(this.#beat);
    const line = this.line;
    if (line && finalMessage && this.#lines.delete(line)) {
      line.send(finalMessage);
      setTimeout(() => line.close(), FAREWELL_MS);
    }
    this.#keepOnly(null);
  }

  #dial(): void {
    this.#quietBeats = 0;
    this.#hasFallenBack = false;
    this.#channel = hasWebRtc() ? dataChannel(this.#invitation, this.#lineListener) : null;
    if (this.#channel) this.#lines.add(this.#channel);
    // Without multicast or UDP the channel hangs with no error.
    this.#fallBackTimer = setTimeout(() => this.#fallBack(), hasWebRtc() ? FALL_BACK_MS : 0);
  }

  #fallBack(): void {
    const { fallback } = this.#invitation;
    if (!fallback || this.#hasFallenBack) return;
    this.#hasFallenBack = true;
    this.#lines.add(webSocket(fallback, this.#lineListener));
  }

  #hear(line: Line, data: unknown): void {
    if (++this.#messages > MESSAGES_A_BEAT) {
      this.hangUp();
      return;
    }
    const message = readHostMessage(data);
    if (message?.type === "state" && !this.line) {
      this.#keepOnly(line);
      this.failures = 0;
      this.#timeout.succeeded();
    }
    if (line === this.line) this.#quietBeats = 0;
    this.#listener.heard(message);
  }

  #keepOnly(kept: Line | null): void {
    clearTimeout(this.#fallBackTimer);
    this.line = kept;
    this.#quietBeats = 0;
    for (const line of this.#lines) {
      if (line !== kept && this.#lines.delete(line)) line.close();
    }
  }

  #onBeat(): void {
    this.#messages = 0;
    this.#quietBeats++;
    if (this.#lines.size > 0 && !this.line) this.#countWait();
    if (this.#lines.size === 0) {
      if (this.#quietBeats >= Math.min(this.failures, LONGEST_PAUSE_BEATS)) this.#dial();
    } else if (this.#hasWaitedEnough()) {
      this.hangUp();
    } else {
      for (const line of this.#lines) line.send(PING);
      this.#listener.changed();
    }
  }

  /** Each stage has its own time, so that a slow broker does not use up that of the path. */
  #countWait(): void {
    if (this.#timedStage !== this.#stage) this.#timeout.beats = 0;
    this.#timedStage = this.#stage;
    this.#timeout.beats++;
  }

  #hasWaitedEnough(): boolean {
    if (this.line) return this.#quietBeats > SILENT_BEATS;
    return this.#timeout.hasRunOut(this.#stage === "path" ? PATH_BEATS : ANSWER_BEATS);
  }
}

/** What a guest accepts from a host. */
function readHostMessage(data: unknown): HostMessage | null {
  if (typeof data !== "string" || data.length > LARGEST_STATE) return null;
  try {
    return parse(checks.HostMessage, JSON.parse(data));
  } catch {
    return null;
  }
}
