// Reads the links that `tiltfour_widget/network/invitation.py` writes.

import { Peer } from "peerjs";
import { withoutEnding } from "./wire";

const TOKEN = /^[0-9a-f]{32}$/;
const ICE_SERVER = /^(stuns?|turns?):(?:([^:@]+):(.+)@)?([^@]+)$/;

export interface Invitation {
  secret: string;
  /** The host's name at the broker. */
  host: string;
  broker: URL;
  iceServers: RTCIceServer[];
  /** The kernel's own WebSocket, on the same network only. */
  fallback: string | null;
  /** A guest page on a host of its own. */
  hostedPage: string | null;
}

export function readInvitation(link: string): Invitation | null {
  try {
    const url = new URL(withoutEnding(link));
    const parts = new URLSearchParams(url.hash.slice(1));
    const [secret, broker] = [parts.get("secret") ?? "", parts.get("broker")];
    if (!TOKEN.test(secret)) return null;
    if (broker === null) {
      const server = `${url.protocol === "https:" ? "wss" : "ws"}://${url.host}`;
      const [own, fallback] = [new URL(`${server}/?key=${secret}`), `${server}/play?key=${secret}`];
      return { secret, host: "host", broker: own, iceServers: [], fallback, hostedPage: null };
    }
    const host = parts.get("host") ?? "";
    if (!TOKEN.test(host)) return null;
    const list = (name: string) => (parts.get(name) ?? "").split(",").filter(Boolean);
    const escaped = list("escaped").map(Number);
    const iceServers = list("ice").map((text, place) => iceServer(text, escaped.includes(place)));
    const hostedPage = url.protocol.startsWith("http") ? link.replace(/#.*/, "") : null;
    return { secret, host, broker: new URL(broker), iceServers, fallback: null, hostedPage };
  } catch {
    return null;
  }
}

function iceServer(text: string, isEscaped: boolean): RTCIceServer {
  const [, scheme, user = "", credential, rest] = ICE_SERVER.exec(text) ?? [];
  const username = isEscaped ? decodeURIComponent(user) : user;
  return { urls: `${scheme}:${rest}`, ...(username && { username, credential }) };
}

/** A page served over https may open no plain WebSocket, except to its own machine. */
export function isForbidden({ broker }: Invitation): boolean {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(broker.hostname);
  return location.protocol === "https:" && broker.protocol === "ws:" && !isLoopback;
}

export function hasWebRtc(): boolean {
  return typeof RTCPeerConnection === "function";
}

export function joinBroker({ broker, iceServers }: Invitation, name: string, token: string): Peer {
  const secure = broker.protocol === "wss:";
  return new Peer(name, {
    host: broker.hostname,
    port: Number(broker.port || (secure ? 443 : 80)),
    path: broker.pathname,
    key: broker.searchParams.get("key") ?? "peerjs",
    secure,
    token,
    // Always given: the client's own defaults name outside servers.
    config: { iceServers },
  });
}
