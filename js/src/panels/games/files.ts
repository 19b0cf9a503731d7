// Exports, backups and imports, which travel in pieces.

import { button, setEnabled } from "../../dom";
import type { Send } from "../../link";
import { zoneAt } from "../../parts/time";
import { base64, expectDownload, fileChooser, newRequest, takePieces } from "../../parts/transfer";
import type { GamesScreen, SelectedGame } from "../../protocol";

const PIECE_BYTES = 500_000;
/** One more than Python takes, so that it refuses a larger file without being sent all of it. */
const LARGEST_IMPORT = 20_000_001;

export class Files {
  readonly importer = fileChooser("t4-button", "Import", (file) => this.#import(file));
  readonly backUp = button(
    { class: "t4-button" },
    () => void this.#send({ type: "backUp", request: expectDownload() }),
    "Back up",
  );
  readonly #send: Send;
  #isSending = false;
  #isBusy = false;
  #isGone = false;

  constructor(send: Send) {
    this.#send = send;
  }

  /** One game, or all that the filter shows. */
  export(game?: SelectedGame): void {
    const zone = zoneAt(game?.began);
    void this.#send({ type: "exportGames", request: expectDownload(), game: game?.id, zone });
  }

  update({ pieces, isBusy }: GamesScreen): void {
    this.#isBusy = isBusy;
    this.#showState();
    takePieces(pieces, this.#send);
  }

  destroy(): void {
    this.#isGone = true;
  }

  async #import(whole: File): Promise<void> {
    const [file, request] = [whole.slice(0, LARGEST_IMPORT), newRequest()];
    this.#isSending = true;
    this.#showState();
    try {
      for (let offset = 0, isLast = false; !isLast; offset += PIECE_BYTES) {
        isLast = offset + PIECE_BYTES >= file.size;
        const text = await base64(file.slice(offset, offset + PIECE_BYTES));
        if (this.#isGone) return;
        await this.#send({ type: "importPiece", request, offset, base64: text, isLast });
      }
    } finally {
      this.#isSending = false;
      this.#showState();
    }
  }

  #showState(): void {
    setEnabled(this.importer[0], !this.#isSending && !this.#isBusy);
  }
}
