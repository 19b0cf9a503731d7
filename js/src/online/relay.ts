// The host's browser: it passes messages between data channels and the kernel, and judges none.

import type { DataConnection } from "peerjs";
import type { Connection, ConnectionOwner } from "../bridge";
import type { HostWiring, Snapshot, Trouble, Wiring } from "../protocol";
import { noteHosting } from "./interrupted";
import { hasWebRtc, type Invitation, readInvitation } from "./invitation";
import { Registration } from "./registration";
import { ANSWER_BEATS, SLOW_BEATS } from "./timeout";
import {
  Allowance,
  BEAT_MS,
  FAREWELL_MS,
  farewell,
  LARGEST_COMMAND,
  newToken,
  PING,
  PONG,
  SILENT_BEATS,
} from "./wire";

const MOST_CHANNELS = 12;
const OPENING_BEATS = 8;
const REPORT_BEATS = 15;

interface PageCheck {
  trouble: Trouble;
  /** Whether it is a whole site, if it could be read. */
  isSite?: boolean;
}

interface Channel {
  connection: DataConnection;
  quietBeats: number;
  allowance: Allowance;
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
  #registration: Registration | null = null;
  readonly #listening = new AbortController();
  #pageCheck: Promise<PageCheck> | null = null;
  /** Null unless the guest page is being fetched. */
  #pageBeats: number | null = null;
  #beats = 0;
  #serial = 0;
  /** Channels without a seat share it, so that new ones cannot flood the kernel. */
  readonly #allowance = new Allowance();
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
    this.#followPage();
    this.#reportChannels();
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

  overlay(snapshot: Snapshot): Snapshot {
    const { screen } = snapshot;
    const awaited = this.#slowService();
    if (!awaited || screen.kind !== "online" || !screen.invite) return snapshot;
    const note = `The ${awaited} is slow to answer. Still waiting…`;
    return { ...snapshot, screen: { ...screen, invite: { ...screen.invite, note } } };
  }

  send(): null {
    return null;
  }

  close(forGood: boolean): void {
    if (forGood && this.#wiring.endsWithPage) noteHosting(false);
    this.#stop(forGood);
  }

  #followPage(): void {
    const { signal } = this.#listening;
    // A phone freezes the page while the link is being sent, and the broker then drops it.
    const wake = () => document.hidden || this.#registration?.wake();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    if (!this.#wiring.endsWithPage) return;
    noteHosting(true);
    // Capturing, so as to come before whatever closes the connection without a farewell.
    addEventListener("pagehide", () => this.#stop(true), { signal, capture: true });
  }

  #stop(forGood: boolean): void {
    clearInterval(this.#beat);
    this.#listening.abort();
    const registration = this.#registration;
    this.#registration = null;
    for (const name of this.#channels.keys()) this.#drop(name, forGood ? farewell("ended") : null);
    registration?.close(forGood);
  }

  #register(): void {
    this.#registration = new Registration(this.#invitation, this.#wiring.token, {
      opened: () => void this.#checkPage(),
      failed: () => this.#tried("broker"),
      // On one network silence is more likely a firewall, and the link may be shown anyway.
      slow: () => (this.#invitation.fallback ? this.#tried("broker") : this.#owner.changed()),
      called: (connection) => this.#accept(connection),
      // A call that waited while this page was frozen must not count as blocked.
      callerGone: (caller) => {
        for (const [name, { connection }] of this.#channels) {
          if (connection.peer === caller && !connection.open) this.#drop(name, null);
        }
      },
    });
  }

  #slowService(): string | null {
    if (this.#invitation.fallback) return null;
    if (this.#registration?.isSlow) return "broker";
    return (this.#pageBeats ?? 0) >= SLOW_BEATS ? "guest page" : null;
  }

  async #checkPage(): Promise<void> {
    const { hostedPage } = this.#invitation;
    this.#pageBeats ??= 0;
    this.#pageCheck ??= hostedPage
      ? checkGuestPage(hostedPage)
      : Promise.resolve({ trouble: null });
    const { trouble, isSite } = await this.#pageCheck;
    this.#pageBeats = null;
    this.#tried(trouble, isSite);
  }

  /** On one network the guest can still come by the kernel's WebSocket. */
  async #tryWithoutWebRtc(): Promise<void> {
    const { fallback } = this.#invitation;
    this.#tried(fallback && (await answers(this.#wiring.link)) ? null : "webrtc");
  }

  #tried(trouble: Trouble, isSite?: boolean): void {
    this.#owner.report({ type: "triedLink", link: this.#wiring.link, trouble, isSite });
    this.#owner.changed();
  }

  #accept(connection: DataConnection): void {
    if (connection.serialization !== "raw") {
      connection.close();
      return;
    }
    const name = `${this.#page}/${++this.#serial}`;
    this.#channels.set(name, { connection, quietBeats: 0, allowance: new Allowance(), told: "" });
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
    if (!(channel.told ? channel.allowance : this.#allowance).spend()) {
      this.#drop(name, farewell("flood"));
    } else if (data === PING) {
      // Answered here, so that a busy kernel does not look like a lost connection.
      void channel.connection.send(PONG);
    } else {
      // One character more than the kernel takes, so that it gives the reason.
      const text = typeof data === "string" ? data.slice(0, LARGEST_COMMAND + 1) : "";
      this.#owner.report({
        type: "channelMessage",
        channel: name,
        text: text.replace(/\p{Cs}/gu, "?"),
      });
    }
  }

  #drop(name: string, finalMessage: string | null): void {
    const channel = this.#channels.get(name);
    if (!channel) return;
    const { connection, told } = channel;
    this.#channels.delete(name);
    if (finalMessage && connection.open) {
      void connection.send(finalMessage);
      setTimeout(() => connection.close(), FAREWELL_MS);
    } else {
      connection.close();
    }
    if (!told) return;
    this.#reportChannels();
    // Another page of the host may have taken this one's place at the broker, and gone.
    if (this.#channels.size === 0) this.#registration?.check();
  }

  /** Its answer also brings whatever a lost push would have. */
  #reportChannels(): void {
    this.#kernelOwesAnswer = true;
    this.#owner.report({
      type: "openChannels",
      page: this.#page,
      open: [...this.#channels.keys()],
    });
  }

  #onBeat(): void {
    for (const [name, channel] of this.#channels) {
      const { open } = channel.connection;
      const quietBeats = ++channel.quietBeats;
      if (!open && quietBeats === OPENING_BEATS + 1) this.#tried("blocked");
      if (quietBeats > (open ? SILENT_BEATS : ANSWER_BEATS)) this.#drop(name, null);
    }
    // Reports must not pile up behind a running cell, but one that was lost must not end them.
    if (++this.#beats % REPORT_BEATS === 0 || !this.#kernelOwesAnswer) this.#reportChannels();
    if (this.#pageBeats !== null && ++this.#pageBeats === SLOW_BEATS) this.#owner.changed();
    this.#registration?.onBeat(this.#channels.size === 0);
  }
}

async function checkGuestPage(url: string): Promise<PageCheck> {
  const options = fetching();
  try {
    const page = await (await fetch(url, options)).text();
    if (!page.includes('content="tiltfour-guest"')) return { trouble: "page" };
    return { trouble: null, isSite: page.includes('content="tiltfour-site"') };
  } catch {
    // A host that lets no other page read its files can only be seen to answer.
    return { trouble: !options.signal?.aborted && (await answers(url)) ? "unread" : "page" };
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
    signal: AbortSignal.timeout(ANSWER_BEATS * BEAT_MS),
  };
}
