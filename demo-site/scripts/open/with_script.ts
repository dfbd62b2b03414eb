import { longestPrologue, prologueLength } from "../../../web/serve/prologue.ts";

/** The page with a script ahead of its own. One in UTF-16 becomes UTF-8. */
export function withScript(page: Uint8Array<ArrayBuffer>, source: string): Blob {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[page.subarray(0, 2).join()];
  const bytes = wide ? new TextEncoder().encode(`\ufeff${new TextDecoder(wide).decode(page)}`) : page;
  const start = prologueLength(new TextDecoder("latin1").decode(bytes.subarray(0, longestPrologue)));
  return new Blob([bytes.subarray(0, start), `<script src="${source}"></script>`, bytes.subarray(start)]);
}
