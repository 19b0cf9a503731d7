// The clipboard and files. They go through the browser, so that a remote kernel works too.

import { fromBase64 } from "../bytes";
import { button, html, setText } from "../dom";
import type { Send } from "../link";
import type { Piece } from "../protocol";

/** One more than Python takes, so that it refuses a larger text without being sent all of it. */
export const LARGEST_SENT = 1_000_001;
const COPIED_MS = 1500;
/** By the ending of a file's name. */
const MEDIA_TYPES: Record<string, string> = {
  csv: "text/csv",
  gif: "image/gif",
  html: "text/html",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  t4: "text/plain",
  toml: "application/toml",
};

/** The downloads that this page has asked for. They outlast a panel, as Python goes on after Back. */
const awaited = new Map<string, { next: number; parts: BlobPart[] }>();

/**
 * The text is left selected in `field`, as a page without https has no clipboard. A read-only field
 * must end with it already.
 */
export function copyButton(
  label: string,
  field: HTMLTextAreaElement | HTMLInputElement,
  text: () => string,
) {
  const copy = async () => {
    const wanted = text();
    if (!field.readOnly) field.value = wanted;
    field.select();
    if (field.readOnly) field.selectionStart = field.value.length - wanted.length;
    let copied = true;
    try {
      await navigator.clipboard.writeText(wanted);
    } catch {
      field.focus();
      copied = document.execCommand("copy");
    }
    setText(element, copied ? "Copied" : "Press Ctrl+C");
    setTimeout(() => setText(element, label), COPIED_MS);
  };
  const element = button({ class: "t4-button", "aria-live": "polite" }, copy, label);
  return element;
}

/** A button that reads a chosen file, and the hidden input that it needs. */
export function fileButton(
  className: string,
  label: string,
  open: (base64: string) => Promise<void>,
): HTMLElement[] {
  const read = async (file: File) => open(await base64(file.slice(0, LARGEST_SENT)));
  return fileChooser(className, label, read);
}

/** The same for a caller that reads the file itself. */
export function fileChooser(
  className: string,
  label: string,
  open: (file: File) => Promise<void>,
): [HTMLButtonElement, HTMLInputElement] {
  const input = html("input", { type: "file", hidden: "" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await open(file);
    input.value = "";
  });
  return [button({ class: className }, () => input.click(), label), input];
}

export function download(name: string, ...parts: BlobPart[]): void {
  const type = MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "";
  const href = URL.createObjectURL(new Blob(parts, { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function newRequest(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The `request` for a command that makes files. No other page saves them. */
export function expectDownload(): string {
  const request = newRequest();
  awaited.set(request, { next: 0, parts: [] });
  return request;
}

/** Takes a screen's pieces, and saves each file that is then whole. See `modes/downloads.py`. */
export function takePieces(pieces: Piece[], send: Send): void {
  for (const { request, number, base64, saveAs } of pieces) {
    const file = awaited.get(request);
    if (file?.next !== number) continue;
    file.next++;
    file.parts.push(fromBase64(base64));
    if (saveAs) download(saveAs, ...file.parts.splice(0));
    // Not at once: the link is still telling its views of this snapshot.
    queueMicrotask(() => void send({ type: "tookPiece", request, number }));
  }
}

export async function base64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
