// Saves what has been tried in the puzzles and lessons, for a pupil to hand in.

import { button, setEnabled } from "../dom";
import type { Send } from "../link";
import type { LessonScreen, PuzzleScreen } from "../protocol";
import { expectDownload, takePieces } from "./transfer";

export class SaveResults {
  readonly element: HTMLButtonElement;
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
    const save = () => void send({ type: "saveResults", request: expectDownload() });
    this.element = button({ class: "t4-link" }, save, "Save results");
  }

  update({ hasResults, pieces }: LessonScreen | PuzzleScreen): void {
    setEnabled(this.element, hasResults);
    takePieces(pieces, this.#send);
  }
}
