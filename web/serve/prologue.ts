const prologue = /^(?:\xef\xbb\xbf|\ufeff)?(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->)*(?:<!doctype[^>]*>)?/i;
export const longestPrologue = 1 << 16;

/** What must stay ahead of any tag: a byte order mark, and all up to the doctype, which decides how the page is laid out. */
export const prologueLength = (page: string) => prologue.exec(page.slice(0, longestPrologue))?.[0].length ?? 0;
