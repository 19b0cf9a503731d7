// A guest's two ways to the host, behind one interface.

import { type Invitation, joinBroker } from "./invitation";
import { newToken } from "./wire";

/** What a data channel needs, in order: "path" is a way from one browser to the other. */
export type Stage = "broker" | "host" | "path";

export interface Line {
  readonly isDirect: boolean;
  /** Null once it is open, and for a WebSocket, which has no stages. */
  awaits: Stage | null;
  send(text: string): void;
  close(): void;
}

export interface LineListener {
  opened(line: Line): void;
  heard(line: Line, data: unknown): void;
  /** Often never called, when a network is lost. */
  ended(line: Line): void;
}

export function dataChannel(invitation: Invitation, listener: LineListener): Line {
  const peer = joinBroker(invitation, newToken(), newToken());
  const line: Line = {
    isDirect: true,
    awaits: "broker",
    send: () => {},
    close: () => peer.destroy(),
  };
  // Once open, the channel does without the broker.
  peer.on("error", ({ type }) => line.awaits && type !== "webrtc" && listener.ended(line));
  peer.on("connection", (unasked) => unasked.close());
  peer.on("open", () => {
    line.awaits = "host";
    const channel = peer.connect(invitation.host, { reliable: true, serialization: "raw" });
    const { peerConnection } = channel;
    peerConnection.addEventListener("signalingstatechange", () => {
      if (line.awaits && peerConnection.remoteDescription) line.awaits = "path";
    });
    channel.on("open", () => {
      line.awaits = null;
      line.send = (text) => void (channel.open && channel.send(text));
      listener.opened(line);
    });
    channel.on("data", (data) => listener.heard(line, data));
    channel.on("close", () => listener.ended(line));
    channel.on("error", () => listener.ended(line));
  });
  return line;
}

export function webSocket(url: string, listener: LineListener): Line {
  const socket = new WebSocket(url);
  const line: Line = {
    isDirect: false,
    awaits: null,
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => socket.close(),
  };
  socket.onopen = () => listener.opened(line);
  socket.onmessage = ({ data }) => listener.heard(line, data);
  socket.onclose = () => listener.ended(line);
  return line;
}
