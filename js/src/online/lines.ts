// A guest's two ways to the host, behind one interface.

import { type Invitation, joinBroker } from "./invitation";
import { newToken } from "./wire";

export interface Line {
  readonly isDirect: boolean;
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
  const line: Line = { isDirect: true, send: () => {}, close: () => peer.destroy() };
  let isOpen = false;
  // Once open, the channel does without the broker.
  peer.on("error", ({ type }) => !isOpen && type !== "webrtc" && listener.ended(line));
  peer.on("connection", (unasked) => unasked.close());
  peer.on("open", () => {
    const channel = peer.connect(invitation.host, { reliable: true, serialization: "raw" });
    channel.on("open", () => {
      isOpen = true;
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
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => socket.close(),
  };
  socket.onopen = () => listener.opened(line);
  socket.onmessage = ({ data }) => listener.heard(line, data);
  socket.onclose = () => listener.ended(line);
  return line;
}
