// The fonts that java.desktop ships as resources, cut from Debian's packages.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached } from "../lib/cache.js";
import { digestFiles } from "../lib/files.js";
import { tool } from "../lib/paths.js";
import { quietly } from "../lib/process.js";
import { unpackedPackage } from "./debian.js";

const families = { sans: "Sans", serif: "Serif", mono: "Mono" };
const styles = { regular: "Regular", bold: "Bold", italic: "Italic", bolditalic: "BoldItalic" };
const latin = "20-FF,152-153,2013-2026,20AC,2122";

// A changed Liberation font may not carry that name, so a subset keeps only its copyright, style and licence names.
const subsetOptions = ["--name-IDs=0,2,13,14", "--notdef-outline", "--drop-tables+=GSUB,GPOS,GDEF"];

/** Returns a folder named java.desktop that holds rebrew/font/*.ttf. */
export async function prepareFonts() {
  const recipe = digestFiles([fileURLToPath(import.meta.url)]);
  const folder = await cached(`fonts/${recipe}`, recipe, async (folder) => {
    const output = join(folder, "java.desktop/rebrew/font");
    mkdirSync(output, { recursive: true });
    const liberation = join(await unpackedPackage("fonts-liberation2"), "usr/share/fonts/truetype/liberation2");
    for (const [family, familyName] of Object.entries(families)) {
      for (const [style, styleName] of Object.entries(styles)) {
        const face = join(liberation, `Liberation${familyName}-${styleName}.ttf`);
        const stem = join(output, `${family}-${style}`);
        await quietly(tool("hb-subset"), [face, `--unicodes=${latin}`, ...subsetOptions, "-o", `${stem}-latin.ttf`]);
        copyFileSync(face, `${stem}-extended.ttf`);
      }
    }
    const dejavu = join(await unpackedPackage("fonts-dejavu-core"), "usr/share/fonts/truetype/dejavu");
    copyFileSync(join(dejavu, "DejaVuSans.ttf"), join(output, "symbols.ttf"));
  });
  return join(folder, "java.desktop");
}
