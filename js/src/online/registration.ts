// Keeps the host's name at the broker, so that a guest can call it.

import type { DataConnection, Peer } from "peerjs";
import { type Invitation, joinBroker } from "./invitation";
import { SLOW_BEATS, Timeout } from "./timeout";
import { FAREWELL_MS, newToken } from "./wire";

const RETRY_BEATS = 3;
/** A broker that has dropped this page does not always say so. */
const CHECK_BEATS = 15;

export interface RegistrationListener {
  opened(): void;
  failed(): void;
  slow(): void;
  called(connection: DataConnection): void;
  /** The broker could not pass on the answer to a call. */
  callerGone(caller: string): void;
}

export class Registration {
  readonly #invitation: Invitation;
  readonly #token: string;
  readonly #listener: RegistrationListener;
  readonly #timeout = new Timeout();
  #peer: Peer | null = null;
  #isOpen = false;
  /** Since it last opened, failed or was checked. */
  #beats = 0;
  readonly #echoId = `dc_${newToken().slice(0, 11)}`;
  #awaitsEcho = false;

  constructor(invitation: Invitation, token: string, listener: RegistrationListener) {
    this.#invitation = invitation;
    this.#token = token;
    this.#listener = listener;
    this.#register();
  }

  get isSlow(): boolean {
    return this.#timeout.isSlow;
  }

  /** By a message to itself, as opening a slow broker anew would keep guests out meanwhile. */
  check(): void {
    if (!this.#isOpen || this.#awaitsEcho) return;
    this.#beats = 0;
    this.#awaitsEcho = true;
    this.#sendEcho();
  }

  /** After a time in which the page was frozen or offline. */
  wake(): void {
    if (!this.#peer || this.#peer.disconnected) this.#register();
    else this.check();
  }

  onBeat(isAwaitingGuest: boolean): void {
    this.#beats++;
    if (!this.#peer || this.#peer.disconnected) {
      if (this.#beats >= RETRY_BEATS) this.#register();
    } else if (!this.#isOpen) {
      // A PeerServer that still holds the name takes this page in without a word.
      this.#sendEcho();
      this.#timeout.beats++;
      if (this.#timeout.hasRunOut()) {
        this.#fail();
        this.#register();
      } else if (this.#timeout.beats === SLOW_BEATS) {
        this.#listener.slow();
      }
    } else if (this.#awaitsEcho) {
      if (this.#beats > SLOW_BEATS) this.#register();
    } else if (isAwaitingGuest && this.#beats >= CHECK_BEATS) {
      this.check();
    }
  }

  /** With `linger`, the open channels last long enough for a farewell. */
  close(linger: boolean): void {
    const peer = this.#peer;
    this.#peer = null;
    peer?.removeAllListeners();
    peer?.disconnect();
    if (linger) setTimeout(() => peer?.destroy(), FAREWELL_MS);
    else peer?.destroy();
  }

  #register(): void {
    this.#awaitsEcho = false;
    try {
      if (this.#peer && !this.#peer.destroyed) {
        // Unlike a new peer, this keeps the open channels.
        this.#peer.disconnect();
        this.#peer.reconnect();
      } else {
        this.#peer = this.#join();
      }
    } catch {
      this.#fail(); // as from https to a plain WebSocket
    }
  }

  #join(): Peer {
    const peer = joinBroker(this.#invitation, this.#invitation.host, this.#token);
    peer.on("open", () => this.#open());
    peer.on("disconnected", () => {
      this.#isOpen = false;
    });
    peer.on("error", ({ type }) => !this.#isOpen && type !== "peer-unavailable" && this.#fail());
    peer.on("connection", (connection) => this.#listener.called(connection));
    peer.on("call", (call) => call.close());
    peer.socket.on("message", (message) => {
      if (message?.type === "EXPIRE") this.#listener.callerGone(message.src);
      if (message?.payload?.connectionId !== this.#echoId) return;
      this.#awaitsEcho = false;
      this.#open();
    });
    return peer;
  }

  /** It has the shape of an ordinary message, which any broker passes on. */
  #sendEcho(): void {
    const candidate = { candidate: "", sdpMid: "0", sdpMLineIndex: 0 };
    const payload = { candidate, type: "data", connectionId: this.#echoId };
    this.#peer?.socket.send({ type: "CANDIDATE", dst: this.#invitation.host, payload });
  }

  #open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#beats = 0;
    this.#timeout.succeeded();
    this.#listener.opened();
  }

  #fail(): void {
    this.#beats = 0;
    this.#timeout.failed();
    this.#listener.failed();
  }
}
