/** As a stream, because Node 20 otherwise reads Windows-1252 as Latin-1, which has no euro sign, dashes or quotes. */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
