// A game with a friend at another device. The host, a guest and the guest page share it.

import { BoardView } from "../../board";
import { button, html, setEnabled, setText } from "../../dom";
import { icon } from "../../icons";
import { UNDO_KEYS } from "../../keys";
import type { Health, Send } from "../../link";
import { Seats } from "../../parts/seat";
import { singleMoves } from "../../parts/single-moves";
import { Status } from "../../parts/status";
import type { Command, OnlineScreen } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { LinkField, Lobby } from "./lobby";
import "./online.css";

type Question = { text: string; yes: Command; no?: Command };

const RESIGN: Question = { text: "Resign this game?", yes: { type: "resign" } };
const LEAVE: Question = { text: "Leave in the middle of the game?", yes: { type: "leave" } };
const WITHOUT_KERNEL = {
  connection: { state: "closed", text: "The connection ended with the kernel." },
  invite: null,
} as const;

export default class OnlinePanel implements Panel<OnlineScreen> {
  readonly element: HTMLElement;
  readonly #board = new BoardView(singleMoves((command) => this.#send(command)));
  readonly #seats = new Seats();
  readonly #status = new Status((command) => this.#send(command), {
    Yes: () => this.#answer("yes"),
    No: () => this.#answer("no"),
  });
  readonly #undo = action(() => this.#send({ type: "offer", what: "undo" }), icon("undo"), "Undo");
  readonly #resign = action(() => this.#ask(RESIGN), "Resign");
  readonly #rematch = action(() => this.#send({ type: "offer", what: "rematch" }), "Rematch");
  readonly #review = action(() => this.#send({ type: "review" }), icon("chart"), "Review");
  readonly #leave = action(
    () => (this.#isInPlay ? this.#ask(LEAVE) : this.#send(LEAVE.yes)),
    "Leave",
  );
  readonly #actions = html(
    "div",
    { class: "t4-actions" },
    this.#undo,
    this.#resign,
    this.#rematch,
    this.#review,
    this.#leave,
  );
  readonly #connection = html("div", { class: "t4-connection", "aria-live": "polite" });
  readonly #link = new LinkField();
  readonly #box = html("div", { class: "t4-box t4-stack t4-fitted" }, this.#connection);
  readonly #lobby: Lobby;
  readonly #send: Send;
  readonly #hasPython: boolean;
  /** As far as the animations have got. */
  #shown: OnlineScreen | null = null;
  #confirming: Question | null = null;

  constructor({ send, notices, catalog }: PanelContext) {
    this.#send = send;
    this.#hasPython = catalog.host !== "guest page";
    this.#lobby = new Lobby(send, catalog.host === "site");
    this.element = html(
      "div",
      { class: "t4-panel" },
      this.#seats.element,
      this.#status.element,
      this.#board.element,
      this.#lobby.element,
      this.#actions,
      this.#box,
      notices,
    );
  }

  update(latest: OnlineScreen, health: Health): void {
    const screen = health === "gone" ? { ...latest, ...WITHOUT_KERNEL } : latest;
    if (screen.game) this.#board.show(screen.game.board, { reveal: () => this.#showState(screen) });
    else this.#showState(screen);
  }

  press(key: string): boolean {
    if (!UNDO_KEYS.includes(key)) return this.#board.press(key);
    this.#undo.click();
    return true;
  }

  destroy(): void {
    this.#board.destroy();
  }

  get #isInPlay(): boolean {
    return !!this.#shown?.game?.board.turn && this.#shown.connection.state !== "closed";
  }

  get #question(): Question | null {
    const { game, connection } = this.#shown ?? {};
    if (this.#confirming || !game?.asked || connection?.state === "closed") return this.#confirming;
    const answer = (yes: boolean): Command => ({ type: "answer", what: game.asked ?? "undo", yes });
    return { text: game.remark, yes: answer(true), no: answer(false) };
  }

  #ask(question: Question): void {
    this.#confirming = question;
    if (this.#shown) this.#showState(this.#shown);
    this.#status.focusFirstAnswer();
  }

  #answer(how: "yes" | "no"): void {
    const command = this.#question?.[how];
    this.#confirming = null;
    if (command) void this.#send(command);
    if (this.#shown) this.#showState(this.#shown);
  }

  #showState(screen: OnlineScreen): void {
    const { game, connection, invite } = screen;
    this.#shown = screen;
    if (!this.#isInPlay) this.#confirming = null;
    const isInviting = connection.state === "inviting";
    const isSeated = !!game && !isInviting;
    const isOver = isSeated && !game.board.turn;
    // The host's commands need no connection: its kernel has the game.
    const canAct = !!invite || connection.state === "connected";

    this.element.classList.toggle("t4-inviting", isInviting);
    this.element.classList.toggle("t4-unseated", !game);
    this.#board.element.hidden = !game;
    this.#lobby.element.hidden = !isInviting;
    this.#seats.element.hidden = this.#box.hidden = !isSeated;
    this.#actions.hidden = isInviting;
    this.#undo.hidden = this.#resign.hidden = !isSeated || isOver;
    this.#rematch.hidden = !isOver;
    this.#leave.hidden = !this.#hasPython && (!isSeated || connection.state === "closed");
    this.#review.hidden = !isOver || !this.#hasPython;
    setEnabled(this.#undo, canAct && !!game?.canUndo);
    setEnabled(this.#resign, canAct);
    setEnabled(this.#rematch, canAct && !!game?.canRematch && !game.asked);

    const question = this.#question;
    const isAbandoned = connection.state === "closed" && !isOver;
    const remark =
      isSeated && connection.state === "lost" ? "Not connected." : (game?.remark ?? "");
    const status = isSeated && !isAbandoned ? game.status : connection.text;
    this.#status.update(status, question?.text ?? remark, {
      isQuestion: !!question,
      canShare: isOver && this.#hasPython,
    });
    if (game) this.#seats.update(game);
    setText(this.#connection, isSeated ? connection.text : "");
    this.#connection.dataset.state = connection.state;

    this.#link.update(invite?.link ?? null);
    if (invite) {
      if (isInviting) this.#lobby.update(invite);
      const home = isInviting ? this.#lobby.linkSlot : this.#box;
      if (this.#link.element.parentElement !== home) home.append(this.#link.element);
    }
  }
}

function action(onPress: () => unknown, ...label: (Node | string)[]): HTMLButtonElement {
  return button({ class: "t4-button" }, onPress, ...label);
}
