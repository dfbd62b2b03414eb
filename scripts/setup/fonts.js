// The fonts and the MIDI instruments that java.desktop ships as resources, from Debian's packages.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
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
const notoScripts = `Arabic Bengali Devanagari Ethiopic Gujarati Gurmukhi Kannada Khmer Malayalam Myanmar Sinhala Tamil
  Telugu Thai`.split(/\s+/);

// A changed Liberation font may not carry that name, so a subset keeps only its copyright, style and licence names.
const subsetOptions = ["--name-IDs=0,2,13,14", "--notdef-outline", "--drop-tables+=GSUB,GPOS,GDEF"];

/** Each language's commonest characters, as a range of two-byte codes in its national encoding. */
const commonCharacters = {
  japanese: { encoding: "euc-jp", first: 0xb0a1, last: 0xcfd3 },
  simplified: { encoding: "gbk", first: 0xb0a1, last: 0xd7f9 },
  traditional: { encoding: "big5", first: 0xa440, last: 0xc67e },
  korean: { encoding: "euc-kr", first: 0xb0a1, last: 0xc8fe },
};
const rareCharactersPerFace = 4096;
const planeSize = 0x10000;

/** @param {string} name a Debian package @param {string} path under its fonts' folder */
const packagedFont = async (name, path) => join(await unpackedPackage(name), "usr/share/fonts/truetype", path);

/**
 * What a font has of the Basic Multilingual Plane, less the private characters.
 * @param {string} font
 */
async function charactersOf(font) {
  const lines = await quietly(tool("hb-info"), ["--list-unicodes", font]);
  const codes = [...lines.matchAll(/^U\+([0-9A-F]{4})\s/gm)].map(([, digits]) => Number.parseInt(digits, 16));
  return codes.filter((code) => code < 0xe000 || code > 0xf8ff);
}

/** @param {{ encoding: string, first: number, last: number }} range */
function decodeRange({ encoding, first, last }) {
  const decoder = new TextDecoder(encoding);
  const codes = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const pairs = codes.filter((code) => (code & 0xff) >= (first & 0xff)).map((code) => Uint8Array.of(code >> 8, code));
  return new Set(pairs.map((pair) => decoder.decode(pair).charCodeAt(0)));
}

/** Says which face has each character, so that a program fetches no other. sun.font.Fallbacks reads it. */
class Coverage {
  /** A character's entry is its face's place here. Each font has its own first two faces, and zero means none. */
  names = ["latin", "extended", "symbols"];
  faceOf = new Uint8Array(planeSize);

  /**
   * Gives a face those of the characters that have none yet, and returns them.
   * @param {string} name
   * @param {number[]} codes
   */
  claim(name, codes) {
    if (!this.names.includes(name)) this.names.push(name);
    const claimed = codes.filter((code) => this.faceOf[code] === 0);
    for (const code of claimed) this.faceOf[code] = this.names.indexOf(name);
    return claimed;
  }

  toBytes() {
    return Buffer.concat([this.faceOf, Buffer.from(this.names.join(" "))]);
  }
}

/** @param {string} output */
async function writeDesigns(output) {
  for (const [family, familyName] of Object.entries(families)) {
    for (const [style, styleName] of Object.entries(styles)) {
      const face = await packagedFont("fonts-liberation2", `liberation2/Liberation${familyName}-${styleName}.ttf`);
      const stem = join(output, `${family}-${style}`);
      await quietly(tool("hb-subset"), [face, `--unicodes=${latin}`, ...subsetOptions, "-o", `${stem}-latin.ttf`]);
      copyFileSync(face, `${stem}-extended.ttf`);
    }
  }
}

/**
 * Cuts the Chinese, Japanese and Korean font by how common its characters are, so that a text needs few of the pieces.
 * @param {string} output
 * @param {Coverage} coverage
 */
async function writeEastAsianFaces(output, coverage) {
  const font = await packagedFont("fonts-wqy-microhei", "wqy/wqy-microhei.ttc");
  const all = await charactersOf(font);
  const list = join(output, "characters.txt");
  /** @param {string} name @param {number[]} codes */
  const cut = async (name, codes) => {
    const digits = coverage.claim(name, codes).map((code) => code.toString(16));
    writeFileSync(list, digits.join(","));
    const options = [`--unicodes-file=${list}`, "--no-hinting", ...subsetOptions];
    await quietly(tool("hb-subset"), [font, ...options, "-o", join(output, `${name}.ttf`)]);
  };
  /** @param {number} code */
  const isSign = (code) => !/[\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff]/.test(String.fromCharCode(code));
  await cut("cjk-signs", all.filter(isSign));
  for (const [language, range] of Object.entries(commonCharacters)) {
    const common = decodeRange(range);
    await cut(`cjk-${language}`, all.filter(common.has, common));
  }
  const rare = all.filter((code) => coverage.faceOf[code] === 0);
  for (let start = 0; start < rare.length; start += rareCharactersPerFace) {
    await cut(`cjk-${rare[start].toString(16)}`, rare.slice(start, start + rareCharactersPerFace));
  }
  rmSync(list);
}

/** @param {string} output */
async function writeFallbacks(output) {
  const coverage = new Coverage();
  coverage.claim("extended", await charactersOf(join(output, "sans-regular-extended.ttf")));
  for (const script of notoScripts) {
    const font = await packagedFont("fonts-noto-core", `noto/NotoSans${script}-Regular.ttf`);
    const letters = new RegExp(`\\p{Script_Extensions=${script}}`, "u");
    const codes = (await charactersOf(font)).filter((code) => letters.test(String.fromCharCode(code)));
    coverage.claim(script.toLowerCase(), codes);
    copyFileSync(font, join(output, `${script.toLowerCase()}.ttf`));
  }
  const symbols = await packagedFont("fonts-dejavu-core", "dejavu/DejaVuSans.ttf");
  coverage.claim("symbols", await charactersOf(symbols));
  copyFileSync(symbols, join(output, "symbols.ttf"));
  await writeEastAsianFaces(output, coverage);
  writeFileSync(join(output, "coverage.bin"), coverage.toBytes());
}

/** Returns a folder named java.desktop that holds the files of rebrew/font and rebrew/sound. */
export async function prepareFonts() {
  const recipe = digestFiles([fileURLToPath(import.meta.url)]);
  const folder = await cached(`fonts/${recipe}`, recipe, async (folder) => {
    const [fonts, sound] = ["font", "sound"].map((name) => join(folder, "java.desktop/rebrew", name));
    for (const output of [fonts, sound]) mkdirSync(output, { recursive: true });
    await writeDesigns(fonts);
    await writeFallbacks(fonts);
    const instruments = join(await unpackedPackage("timgm6mb-soundfont"), "usr/share/sounds/sf2/TimGM6mb.sf2");
    copyFileSync(instruments, join(sound, "instruments.sf2"));
  });
  return join(folder, "java.desktop");
}
