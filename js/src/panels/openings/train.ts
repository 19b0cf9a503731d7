// Train and As Gold: one line of the openings, asked move by move.

import { button, html, setEnabled, setText } from "../../dom";
import type { TrainScreen } from "../../protocol";
import { ExercisePanel } from "../exercise";
import type { Panel, PanelContext } from "../panel";
import { knowledgePicture } from "./knowledge";
import { partChoice } from "./parts";
import "./train.css";

export default class TrainPanel extends ExercisePanel implements Panel<TrainScreen> {
  readonly #parts = partChoice((command) => this.send(command));
  readonly #title = html("div", { class: "t4-title" });
  readonly #remark = html("div", { class: "t4-remark", "aria-live": "polite" });
  readonly #playOut = button(
    { class: "t4-button t4-wide" },
    () => void this.send({ type: "playOut" }),
    "Play it out",
  );
  readonly #drawKnowledge: ReturnType<typeof knowledgePicture>[1];

  constructor({ send, notices }: PanelContext) {
    super(send, "t4-train");
    const [picture, draw] = knowledgePicture();
    this.#drawKnowledge = draw;
    this.element.append(
      this.#parts.element,
      html("div", { class: "t4-words" }, this.#title, this.status, this.#remark),
      this.board.element,
      html(
        "div",
        { class: "t4-actions" },
        this.retry,
        this.hint,
        this.why,
        this.#playOut,
        this.next,
      ),
      this.seats,
      picture,
      notices,
    );
  }

  update(screen: TrainScreen): void {
    const { state } = screen;
    this.#parts.update(screen.side);
    setText(this.hint, screen.hintLabel);
    setEnabled(this.next, screen.canGoOn);
    setEnabled(this.#playOut, screen.canPlayOut);
    this.show(screen, () => {
      setText(this.#title, screen.title);
      setText(this.#remark, screen.remark);
      this.#drawKnowledge(screen.knowledge);
      this.retry.classList.toggle("t4-primary", state === "wrong" || state === "aside");
      this.next.classList.toggle("t4-primary", state === "done");
    });
  }

  override press(key: string): boolean {
    if (key !== "w" || this.why.hidden) return super.press(key);
    this.why.click();
    return true;
  }
}
