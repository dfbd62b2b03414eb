/** What must stay ahead of any tag: a byte order mark, and all up to the doctype, which decides how the page is laid out. */
const prologue = /^(?:\xef\xbb\xbf|\ufeff)?(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->)*(?:<!doctype[^>]*>)?/i;
const ownScript = /<script\s[^<>]*src\s*=\s*["']?[^"'<>\s]*\brebrew\.js/i;
const longestPrologue = 1 << 16;

/** The page with a script ahead of its own. No other byte changes, so its encoding need not be known. */
export function withScript(page: Buffer, address: string): Buffer {
  const mark = page.length % 2 === 0 ? page.toString("hex", 0, 2) : "";
  const encoding = mark === "fffe" || mark === "feff" ? "utf16le" : "latin1";
  const swapped = (bytes: Buffer) => (mark === "feff" ? Buffer.from(bytes).swap16() : bytes);
  const text = swapped(page).toString(encoding);
  if (ownScript.test(text)) return page;
  const [{ length }] = prologue.exec(text.slice(0, longestPrologue)) ?? [""];
  return swapped(
    Buffer.from(`${text.slice(0, length)}<script src="${address}"></script>${text.slice(length)}`, encoding),
  );
}
