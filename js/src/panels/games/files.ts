// Exports and imports, which travel in pieces.

import { fromBase64 } from "../../bytes";
import { setEnabled } from "../../dom";
import type { Send } from "../../link";
import { zoneAt } from "../../parts/time";
import { base64, download, fileChooser, newRequest } from "../../parts/transfer";
import type { GamesScreen, SelectedGame } from "../../protocol";

const PIECE_BYTES = 500_000;
/** One more than Python takes, so that it refuses a larger file without being sent all of it. */
const LARGEST_IMPORT = 20_000_001;

/** The export that this page has asked for. It outlasts the panel, as Python goes on after Back. */
let awaited = { request: "", number: 0, parts: [] as BlobPart[] };

export class Files {
  readonly importer = fileChooser("t4-button", "Import", (file) => this.#import(file));
  readonly #send: Send;
  #isSending = false;
  #isBusy = false;
  #isGone = false;

  constructor(send: Send) {
    this.#send = send;
  }

  /** One game, or all that the filter shows. */
  export(game?: SelectedGame): void {
    awaited = { request: newRequest(), number: 0, parts: [] };
    const zone = zoneAt(game?.began);
    void this.#send({ type: "exportGames", request: awaited.request, game: game?.id, zone });
  }

  update({ piece, isBusy }: GamesScreen): void {
    this.#isBusy = isBusy;
    this.#showState();
    if (piece?.request !== awaited.request || piece.number !== awaited.number) return;
    awaited.number++;
    awaited.parts.push(fromBase64(piece.base64));
    if (piece.saveAs) download(piece.saveAs, "text/plain", new Blob(awaited.parts.splice(0)));
    const { request, number } = piece;
    // Not at once: the link is still telling its views of this snapshot.
    queueMicrotask(() => void this.#send({ type: "tookPiece", request, number }));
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
