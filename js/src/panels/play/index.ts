// A game against the computer or a friend.

import { BoardView } from "../../board";
import { button, html, setEnabled, showInstead } from "../../dom";
import { icon } from "../../icons";
import { UNDO_KEYS } from "../../keys";
import type { Send } from "../../link";
import { wasHosting } from "../../online/interrupted";
import { Printed } from "../../parts/printed";
import { Seats } from "../../parts/seat";
import { singleMoves } from "../../parts/single-moves";
import { Status } from "../../parts/status";
import { weightsOver } from "../../parts/weights";
import type { Move, PlayScreen } from "../../protocol";
import type { Panel, PanelContext } from "../panel";
import { FriendBox } from "./friend";
import { KeyMomentBar } from "./key-moment";
import { OpponentPicker } from "./picker";
import { Settings } from "./settings";
import { Sides } from "./sides";
import "./play.css";

const INTERRUPTED = "Reloading ended your online game. Any moves are in My games.";

export default class PlayPanel implements Panel<PlayScreen> {
  readonly element: HTMLElement;
  readonly #board = new BoardView((move) => this.#play(move));
  readonly #showWeights = weightsOver(this.#board);
  readonly #seats = new Seats();
  readonly #status = new Status((command) => this.#send(command), {
    Resume: () => this.#send({ type: "resume" }),
    "See all": () => this.#send({ type: "showGames" }),
    Hide: () => this.#send({ type: "hideOffer" }),
  });
  readonly #undo = this.#action("undo", icon("undo"), "Undo");
  readonly #newGame = this.#action("newGame", icon("plus"), "New game");
  readonly #hint = this.#action("hint", icon("bulb"), "Hint");
  readonly #review = this.#action("review", icon("chart"), "Review");
  readonly #printed = new Printed();
  readonly #picker: OpponentPicker;
  readonly #friend: FriendBox;
  readonly #settings: Settings;
  readonly #sides: Sides;
  readonly #send: Send;
  readonly #playOnce = singleMoves((command) => this.#send(command));
  readonly #moment = new KeyMomentBar(
    (command) => this.#send(command),
    () => this.#screen && this.update(this.#screen),
  );
  #screen: PlayScreen | undefined;
  #wasInterrupted: boolean;

  constructor({ catalog, send, notices }: PanelContext) {
    this.#send = send;
    this.#wasInterrupted = catalog.host === "site" && wasHosting();
    this.#review.hidden = true;
    for (const each of [this.#hint, this.#review]) each.classList.add("t4-steady");
    this.#friend = new FriendBox(send);
    this.#settings = new Settings(send);
    this.#sides = new Sides(send);
    this.#picker = new OpponentPicker(catalog.opponents, (opponent) => {
      void send({ type: "setOpponent", opponent });
    });
    this.element = html(
      "div",
      { class: "t4-panel" },
      this.#seats.element,
      this.#status.element,
      this.#board.element,
      html("div", { class: "t4-actions" }, this.#undo, this.#newGame, this.#hint, this.#review),
      this.#printed.element,
      this.#settings.element,
      this.#picker.element,
      this.#friend.element,
      this.#sides.element,
      notices,
    );
  }

  update(screen: PlayScreen): void {
    this.#screen = screen;
    setEnabled(this.#undo, screen.canUndo);
    setEnabled(this.#hint, screen.canHint);
    this.#settings.update(screen);
    this.#sides.update(screen);
    this.#printed.update(screen.printed);
    const shown = this.#moment.update(screen);
    const { board, hint, overlay } = shown;
    this.#board.show(board, { hint, overlay, reveal: () => this.#showState(shown) });
  }

  press(key: string): boolean {
    const action = UNDO_KEYS.includes(key) ? this.#undo : key === "h" ? this.#hint : null;
    action?.click();
    return !!action || this.#board.press(key);
  }

  destroy(): void {
    this.#moment.stop();
    this.#board.destroy();
  }

  #action(
    type: "undo" | "newGame" | "hint" | "review",
    ...label: (Node | string)[]
  ): HTMLButtonElement {
    return button({ class: "t4-button" }, () => void this.#send({ type }), ...label);
  }

  #play(move: Move): Promise<void> | null {
    // Two people may type ahead.
    return this.#screen?.opponent ? this.#playOnce(move) : this.#send({ type: "move", move });
  }

  #showState(screen: PlayScreen): void {
    const isOver = screen.board.turn === null;
    this.#wasInterrupted &&= !screen.canUndo;
    const remark = this.#wasInterrupted && screen.opponent === null ? INTERRUPTED : screen.remark;
    this.#status.update(screen.status, screen.offer ?? remark, {
      isQuestion: !!screen.offer,
      aside: screen.offer ? remark : "",
      canShare: isOver,
      canAskWhy: !!screen.hint,
      canLearn: screen.offersLearn,
    });
    this.#moment.reveal(screen, this.#board.element);
    this.#seats.update(screen);
    this.#showWeights(screen);
    this.element.classList.toggle("t4-tracebacks", screen.hasFault);
    this.#newGame.classList.toggle("t4-primary", isOver);
    if (isOver) showInstead(this.#review, this.#hint);
    else showInstead(this.#hint, this.#review);

    this.#picker.update(screen);
    this.#friend.element.hidden = screen.opponent !== null;
  }
}
