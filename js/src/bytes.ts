export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** JSON that Python has compressed with zlib, and written in base 64. */
export function unpack<Data>(packed: string): Promise<Data> {
  const bytes = fromBase64(packed);
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}
