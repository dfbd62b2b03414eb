import { prologueLength } from "./prologue.ts";

const ownScript = /<script\s[^<>]*\brebrew\.js/i;

/** The page with a script ahead of its own. No other byte changes, so its encoding need not be known. */
export function withScript(page: Buffer, address: string): Buffer {
  const mark = page.length % 2 === 0 ? page.toString("hex", 0, 2) : "";
  const encoding = mark === "fffe" || mark === "feff" ? "utf16le" : "latin1";
  const swapped = (bytes: Buffer) => (mark === "feff" ? Buffer.from(bytes).swap16() : bytes);
  const text = swapped(page).toString(encoding);
  if (ownScript.test(text)) return page;
  const length = prologueLength(text);
  return swapped(
    Buffer.from(`${text.slice(0, length)}<script src="${address}"></script>${text.slice(length)}`, encoding),
  );
}
