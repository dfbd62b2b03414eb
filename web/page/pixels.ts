// Java's pixels as the canvas wants them.

/** Reorders ARGB words in place into RGBA bytes. The alpha mask is ORed in, since an opaque raster has no alpha. */
export function toImageData(words: Uint32Array, width: number, height: number, alphaMask: number): ImageData {
  for (let i = 0; i < words.length; i++) {
    const argb = words[i];
    words[i] = alphaMask | (argb & 0xff00ff00) | ((argb >>> 16) & 0xff) | ((argb & 0xff) << 16);
  }
  const bytes = new Uint8ClampedArray(words.buffer as ArrayBuffer, words.byteOffset, words.byteLength);
  return new ImageData(bytes, width, height);
}

/** A value for the CSS cursor property. */
export function cursorFromPicture(words: Uint32Array, width: number, height: number, hotX: number, hotY: number) {
  const image = toImageData(words, width, height, 0);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return `url(${canvas.toDataURL()}) ${Number(hotX)} ${Number(hotY)}, default`;
}
