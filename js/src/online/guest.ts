// The guest's side of a game, wherever it is shown. The host decides everything.

import type { Connection, ConnectionOwner } from "../bridge";
import type { ShownNotice } from "../parts/notices";
import type {
  Command,
  Farewell,
  HostMessage,
  Notice,
  OnlineScreen,
  Screen,
  Snapshot,
  State,
} from "../protocol";
import { Dialler } from "./dialler";
import { hasWebRtc, type Invitation, isForbidden, readInvitation } from "./invitation";
import type { Stage } from "./lines";
import { BEAT_MS, GOODBYE, newToken, VERSION } from "./wire";

const FOR_THE_HOST = ["move", "resign", "offer", "answer"];

/** After any other farewell, it is worth dialling again. */
const FINAL_MESSAGES: Partial<Record<Farewell, string>> = {
  secret: "This link is not valid. Ask your friend for a new one.",
  full: "This game already has two players.",
  version: "Your friend's Tilt Four and this one are too far apart. Update the older one.",
  ended: "Your friend has closed the game.",
  replaced: "This game is open in too many tabs. Reload to play here.",
};

const MOVING =
  "Did you open the link in another tab, browser or notebook? Press Leave there, and try again here.";
const LEFT = "You have left the game. Reload to come back.";

const CAUSES: Record<Stage, string> = {
  broker: "This browser cannot reach the broker that the link names. Check your network.",
  host: "Your friend's game does not answer. They must have it open, and this link must be their latest.",
  path: "Your friend is there, but your networks let no connection through. Try another network, or ask for a link with a TURN server.",
};

/** A host's page may go without a farewell, and cannot be told from one that is only asleep. */
const UNANSWERED =
  "The connection is lost, and your friend's game does not answer. It is over if they have closed it. Trying again…";

const DELAYS: Partial<Record<Stage, string>> = {
  broker: "The broker is slow to answer. Still waiting…",
  host: "Your friend's game is slow to answer. Still waiting…",
};

export class Guest implements Connection {
  readonly #owner: ConnectionOwner;
  readonly #invitation: Invitation | null;
  #dialler: Dialler | null = null;
  #state: State | null = null;
  #finalMessage: string | null = null;
  #isGarbled = false;
  #reported = "";
  /** `line` is the one that it was last sent on. */
  #asked: { id: string; text: string; at: number; line: unknown; settle(): void } | null = null;

  constructor(link: string, owner: ConnectionOwner) {
    this.#owner = owner;
    this.#invitation = readInvitation(link);
    this.#dial();
  }

  #dial(): void {
    const invitation = this.#invitation;
    this.#finalMessage = obstacle(invitation);
    if (!invitation || this.#finalMessage) return;
    const { secret } = invitation;
    const hello = JSON.stringify({
      type: "hello",
      version: VERSION,
      secret,
      seat: seatFor(secret),
    });
    this.#dialler = new Dialler(invitation, hello, {
      heard: (message) => this.#hear(message),
      changed: () => this.#owner.changed(),
    });
  }

  get isAsking(): boolean {
    return !!this.#asked;
  }

  get screen(): OnlineScreen {
    const game = this.#state?.game ?? null;
    const isPlayable = !game || this.#dialler?.line;
    return {
      kind: "online",
      game: isPlayable ? game : { ...game, asked: null, board: { ...game.board, legal: [] } },
      connection: this.#connection(),
      invite: null,
    };
  }

  get notices(): ShownNotice[] {
    if (this.#finalMessage === FINAL_MESSAGES.full) {
      const retry = () => {
        this.#dial();
        this.#owner.changed();
      };
      return [{ level: "info", text: MOVING, retry }];
    }
    const isLate = this.#asked && performance.now() - this.#asked.at > BEAT_MS / 2;
    if (isLate) return [{ level: "busy", text: "Waiting for your friend's game…" }];
    const garbled = this.#isGarbled && "A message from your friend's game made no sense.";
    const text = garbled || this.#state?.refusal;
    return text ? [{ level: "warning", text }] : [];
  }

  follow(): void {}

  overlay(snapshot: Snapshot): Snapshot {
    if (snapshot.screen.kind !== "online") {
      if (this.screen.game?.asked !== "rematch") return snapshot;
      const offer: Notice = {
        level: "warning",
        text: "Your friend offers a rematch. Go back to answer.",
      };
      return { ...snapshot, notices: [...snapshot.notices, offer] };
    }
    return { ...snapshot, screen: this.screen, notices: [...snapshot.notices, ...this.notices] };
  }

  send(command: Command, from: Screen["kind"]): Promise<void> | null {
    // During a review the connection stays, but the moves are for this kernel.
    if (from !== "online" || !FOR_THE_HOST.includes(command.type)) return null;
    return new Promise((settle) => {
      if (this.#asked || !this.#state || !this.#dialler?.line) return settle();
      const id = newToken();
      const text = JSON.stringify({ ...command, id, revision: this.#state.revision });
      this.#asked = { id, text, at: performance.now(), line: null, settle };
      this.#deliver();
      this.#owner.changed();
    });
  }

  /** On the guest page, which has no other screen to go to. It frees the seat. */
  leave(): void {
    this.#finalMessage = LEFT;
    this.close(true);
    this.#owner.changed();
  }

  close(forGood: boolean): void {
    this.#dialler?.stop(forGood ? GOODBYE : null);
    this.#asked?.settle();
    this.#asked = null;
  }

  /** Once on each line until it is answered. The host does nothing twice for one id. */
  #deliver(): void {
    const line = this.#dialler?.line;
    if (!line || !this.#asked || this.#asked.line === line) return;
    this.#asked.line = line;
    line.send(this.#asked.text);
  }

  #hear(message: HostMessage | null): void {
    if (!message) {
      this.#isGarbled = true;
    } else if (message.type === "bye") {
      this.#finalMessage = FINAL_MESSAGES[message.reason] ?? null;
      if (this.#finalMessage) this.close(false);
      else this.#dialler?.hangUp();
    } else if (message.type === "state") {
      this.#state = message;
      this.#isGarbled = false;
      if (this.#asked?.id === message.ack) {
        this.#asked.settle();
        this.#asked = null;
      }
      this.#deliver();
    }
    this.#report();
    this.#owner.changed();
  }

  #report(): void {
    if (!this.#state) return;
    const { start, moves, game, identity } = this.#state;
    const phase = !game.board.turn ? "over" : this.#finalMessage ? "out" : "playing";
    const summary = `${identity} ${start} ${moves} ${phase}`;
    if (this.#reported === summary) return;
    this.#reported = summary;
    const color = game.seats.coral.name === "You" ? "coral" : "gold";
    this.#owner.report({
      type: "guestGame",
      start,
      moves,
      phase,
      color,
      winner: game.winner,
      identity,
    });
  }

  #connection(): OnlineScreen["connection"] {
    if (this.#finalMessage) return { state: "closed", text: this.#finalMessage };
    const line = this.#dialler?.line;
    if (line) {
      const how = line.isDirect ? "browser to browser" : "through your friend's computer";
      const away = this.#state?.hostIsAway ? " Your friend does not have the game open." : "";
      return { state: "connected", text: `Connected, ${how}.${away}` };
    }
    const stage = this.#dialler?.failures ? this.#dialler.stuckAt : null;
    const slowAt = this.#dialler?.slowAt;
    const delay = slowAt && DELAYS[slowAt];
    if (delay) {
      return { state: "lost", text: this.#state ? `The connection is lost. ${delay}` : delay };
    }
    if (this.#state && stage === "host" && (this.#dialler?.failures ?? 0) > 1) {
      return { state: "lost", text: UNANSWERED };
    }
    if (this.#state) {
      const why = stage === "path" ? ": your networks let none through" : "";
      return { state: "lost", text: `The connection is lost${why}. Trying again…` };
    }
    const text = stage ? `${CAUSES[stage]} Still trying…` : "Connecting to your friend…";
    return { state: "lost", text };
  }
}

function obstacle(invitation: Invitation | null): string | null {
  if (!invitation) return "This page needs a whole invite link, with the part after the #.";
  if (isForbidden(invitation)) {
    return "A page served over https cannot use this link. Open it in a browser tab of its own.";
  }
  return hasWebRtc() || invitation.fallback ? null : "This game needs WebRTC, which is off here.";
}

/** The same in every tab of this browser, so that a reload or a closed tab keeps the seat. */
function seatFor(secret: string): string {
  const key = `tiltfour-seat-${secret.slice(0, 12)}`;
  try {
    const seat = localStorage.getItem(key) ?? newToken();
    localStorage.setItem(key, seat);
    return seat;
  } catch {
    // Where storage is blocked, the tab's history still outlasts a reload.
    history.replaceState({ [key]: newToken(), ...history.state }, "");
    return history.state[key];
  }
}
