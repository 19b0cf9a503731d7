// Where Python has no Pillow, the browser turns the SVG into pixels.

import { html } from "../../dom";

const WIDTH = 720;

export async function pngOf(svg: string): Promise<Blob> {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const height = Math.round((WIDTH * image.naturalHeight) / image.naturalWidth);
  const canvas = html("canvas", { width: WIDTH, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, WIDTH, height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the canvas gave no PNG")))),
  );
}
