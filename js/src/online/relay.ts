// The host's browser: it passes messages between data channels and the kernel, and judges none.

import type { DataConnection, Peer } from "peerjs";
import type { Connection, ConnectionOwner } from "../bridge";
import type { HostWiring, Snapshot, Trouble, Wiring } from "../protocol";
import { hasWebRtc, type Invitation, joinBroker, readInvitation } from "./invitation";
import {
  BEAT_MS,
  FAREWELL_MS,
  farewell,
  LARGEST_COMMAND,
  MESSAGES_A_BEAT,
  newToken,
  PING,
  PONG,
  SILENT_BEATS,
} from "./wire";

const MOST_CHANNELS = 12;
const OPENING_BEATS = 8;
const BROKER_BEATS = 3;
/** A broker that has dropped this page does not always say so. */
const RENEW_BEATS = 15;
const PAGE_MS = 8000;

interface Channel {
  connection: DataConnection;
  quietBeats: number;
  messages: number;
  /** The kernel's latest message. A channel without one has no seat. */
  told: string;
}

export class Relay implements Connection {
  readonly isAsking = false;
  readonly #page = newToken().slice(0, 8);
  readonly #wiring: HostWiring;
  readonly #invitation: Invitation;
  readonly #owner: ConnectionOwner;
  readonly #channels = new Map<string, Channel>();
  readonly #beat = setInterval(() => this.#onBeat(), BEAT_MS);
  #peer: Peer | null = null;
  #pageTrouble: Promise<Trouble> | null = null;
  #brokerBeats = 0;
  #serial = 0;
  #messages = 0;
  #kernelOwesAnswer = false;

  constructor(wiring: HostWiring, owner: ConnectionOwner) {
    const invitation = readInvitation(wiring.link);
    if (!invitation) {
      clearInterval(this.#beat);
      throw new Error("the invite link cannot be read");
    }
    this.#wiring = wiring;
    this.#invitation = invitation;
    this.#owner = owner;
    this.#takeStock();
    if (hasWebRtc()) this.#register();
    else void this.#tryWithoutWebRtc();
  }

  follow(wiring: Wiring): void {
    this.#kernelOwesAnswer = false;
    if (wiring.role !== "host") return;
    for (const [name, channel] of this.#channels) {
      // The kernel forgets the channels of a page that has long been silent.
      const forgotten = { text: channel.told && farewell("redial"), hangUp: !!channel.told };
      const { text, hangUp } = wiring.channels[name] ?? forgotten;
      if (hangUp) {
        this.#drop(name, text);
      } else if (channel.connection.open && text !== channel.told) {
        channel.told = text;
        void channel.connection.send(text);
      }
    }
  }

  dress(snapshot: Snapshot): Snapshot {
    return snapshot;
  }

  send(): null {
    return null;
  }

  close(forGood: boolean): void {
    clearInterval(this.#beat);
    const peer = this.#peer;
    this.#peer = null;
    peer?.removeAllListeners();
    for (const name of this.#channels.keys()) this.#drop(name, forGood ? farewell("ended") : null);
    peer?.disconnect();
    if (forGood) setTimeout(() => peer?.destroy(), FAREWELL_MS);
    else peer?.destroy();
  }

  #register(): void {
    this.#brokerBeats = 0;
    try {
      if (this.#peer && !this.#peer.destroyed) {
        // Unlike a new peer, this keeps the open channels.
        this.#peer.disconnect();
        this.#peer.reconnect();
        return;
      }
      this.#peer = joinBroker(this.#invitation, this.#invitation.host, this.#wiring.token);
    } catch {
      this.#tried("broker"); // as from https to a plain WebSocket
      return;
    }
    this.#peer.on("open", () => void this.#checkPage());
    this.#peer.on("error", () => !this.#peer?.open && this.#tried("broker"));
    this.#peer.on("connection", (connection) => this.#accept(connection));
    this.#peer.on("call", (call) => call.close());
  }

  async #checkPage(): Promise<void> {
    const { hostedPage } = this.#invitation;
    this.#pageTrouble ??= hostedPage ? checkGuestPage(hostedPage) : Promise.resolve(null);
    this.#tried(await this.#pageTrouble);
  }

  /** On one network the guest can still come by the kernel's WebSocket. */
  async #tryWithoutWebRtc(): Promise<void> {
    const { fallback } = this.#invitation;
    this.#tried(fallback && (await answers(this.#wiring.link)) ? null : "webrtc");
  }

  #tried(trouble: Trouble): void {
    this.#owner.report({ event: "tried", link: this.#wiring.link, trouble });
  }

  #accept(connection: DataConnection): void {
    if (connection.serialization !== "raw") {
      connection.close();
      return;
    }
    const name = `${this.#page}/${++this.#serial}`;
    this.#channels.set(name, { connection, quietBeats: 0, messages: 0, told: "" });
    connection.on("data", (data) => this.#hear(name, data));
    connection.on("close", () => this.#drop(name, null));
    // The oldest goes, so that connections that say nothing cannot keep the guest out.
    const [oldest] = [...this.#channels].find(([, { told }]) => !told) ?? [];
    if (oldest && this.#channels.size > MOST_CHANNELS) this.#drop(oldest, farewell("redial"));
  }

  #hear(name: string, data: unknown): void {
    const channel = this.#channels.get(name);
    if (!channel) return;
    channel.quietBeats = 0;
    // Those without a seat share one allowance, so that new channels cannot flood the kernel.
    const count = channel.told ? ++channel.messages : ++this.#messages;
    if (count > MESSAGES_A_BEAT) {
      this.#drop(name, farewell("flood"));
    } else if (data === PING) {
      // Answered here, so that a busy kernel does not look like a lost connection.
      void channel.connection.send(PONG);
    } else {
      // One character more than the kernel takes, so that it gives the reason.
      const text = typeof data === "string" ? data.slice(0, LARGEST_COMMAND + 1) : "";
      this.#owner.report({ event: "message", channel: name, text: text.replace(/\p{Cs}/gu, "?") });
    }
  }

  #drop(name: string, lastWords: string | null): void {
    const channel = this.#channels.get(name);
    if (!channel) return;
    const { connection, told } = channel;
    this.#channels.delete(name);
    if (lastWords && connection.open) {
      void connection.send(lastWords);
      setTimeout(() => connection.close(), FAREWELL_MS);
    } else {
      connection.close();
    }
    if (!told) return;
    this.#takeStock();
    // Another page of the host may have taken this one's place at the broker, and gone.
    if (this.#peer && this.#channels.size === 0) this.#register();
  }

  /** Its answer also brings whatever a lost push would have. */
  #takeStock(): void {
    this.#kernelOwesAnswer = true;
    this.#owner.report({ event: "channels", page: this.#page, open: [...this.#channels.keys()] });
  }

  #onBeat(): void {
    this.#messages = 0;
    for (const [name, channel] of this.#channels) {
      channel.messages = 0;
      const { open } = channel.connection;
      if (++channel.quietBeats <= (open ? SILENT_BEATS : OPENING_BEATS)) continue;
      if (!open) this.#tried("blocked");
      this.#drop(name, null);
    }
    this.#brokerBeats++;
    // Reports must not pile up behind a running cell, but one that was lost must not end them.
    if (!this.#kernelOwesAnswer || this.#brokerBeats % RENEW_BEATS === 0) this.#takeStock();
    if (!hasWebRtc()) return;
    if (!this.#peer?.open && this.#brokerBeats >= BROKER_BEATS) {
      this.#tried("broker");
      this.#register();
    } else if (this.#channels.size === 0 && this.#brokerBeats >= RENEW_BEATS) {
      this.#register();
    }
  }
}

async function checkGuestPage(url: string): Promise<Trouble> {
  try {
    const response = await fetch(url, fetching());
    return (await response.text()).includes('content="tiltfour-guest"') ? null : "page";
  } catch {
    // A host that lets no other page read its files can only be seen to answer.
    return (await answers(url)) ? "unread" : "page";
  }
}

function answers(url: string): Promise<boolean> {
  return fetch(url, { ...fetching(), mode: "no-cors" }).then(
    () => true,
    () => false,
  );
}

function fetching(): RequestInit {
  return {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(PAGE_MS),
  };
}
