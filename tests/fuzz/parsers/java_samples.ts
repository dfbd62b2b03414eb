// Well-formed inputs for the parsers of java/Parsers.java, and for the assembler.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { emptyFolder, filesUnder } from "../../../scripts/lib/files.js";
import { jdkTool } from "../../../scripts/lib/paths.js";
import { cabinetOf } from "../../web/cabinets.ts";
import type { Parser } from "./campaign.ts";
import { plain, zipOf, zipSamples } from "./samples.ts";

/** The VM lets no program into the library's packages, so these are compiled again and run on `java`. */
const hiddenParsers = [
  ...["Archive", "Cabinet", "FirstJava"].map((name) => `java.desktop/rebrew/applet/${name}`),
  ...["Samples", "Tune"].map((name) => `java.desktop/rebrew/sound/${name}`),
  ...["ClassOutline", "Declarations"].map((name) => `java.base/rebrew/tools/${name}`),
].map((name) => `vm/classlib/${name}.java`);
const modules = ["java.base", "java.desktop"];
const sourcePath = modules.flatMap((name) => [`vm/classlib/${name}`, `sandbox/classlib/${name}`]).join(delimiter);

function exportsOfInternals(module: string): string[] {
  const description = execFileSync(jdkTool("java"), ["--describe-module", module], { encoding: "utf8" });
  const packages = description.matchAll(/^(?:contains|qualified exports) (\S+)/gm);
  return Array.from(packages, ([, name]) => `--add-exports=${module}/${name}=ALL-UNNAMED`);
}

const headerLines = (...lines: string[]) => `${lines.join("\r\n")}\r\n\r\n`;

/** As jarsigner signed it, with a key that was then thrown away. A new key would change every seed's input. */
const signedFiles = {
  "META-INF/MANIFEST.MF": headerLines(
    ...["Manifest-Version: 1.0", "Created-By: 17.0.18-internal (N/A)", ""],
    ...["Name: A.class", "SHA-1-Digest: ByNagDDVqIr2pqdfhvO0Twz+kmw="],
  ),
  "META-INF/T.SF": headerLines(
    ...["Signature-Version: 1.0", "Created-By: 17.0.18-internal (N/A)"],
    "SHA-1-Digest-Manifest: W9j/wEE1s2tPKfx1AZpK7VhM4oE=",
    "SHA-1-Digest-Manifest-Main-Attributes: w6FP+6oz12TqoydUaJW+PvSkyiU=",
    ...["", "Name: A.class", "SHA-1-Digest: vJJ1wuaePO9VoIab4FddMZKlnG4="],
  ),
  "META-INF/T.RSA": Buffer.from(
    `MIICggYJKoZIhvcNAQcCoIICczCCAm8CAQExDjAMBggqhkiG9w0CBQUAMAsGCSqGSIb3DQEHAaCCATowggE2MIHhoAMCAQICCAMf2H4ceLxcMA
    0GCSqGSIb3DQEBCwUAMA8xDTALBgNVBAMTBFRlc3QwHhcNMjcwMTA0MTUzNTUwWhcNMjcwNDA0MTUzNTUwWjAPMQ0wCwYDVQQDEwRUZXN0MFww
    DQYJKoZIhvcNAQEBBQADSwAwSAJBAI4Hi4K9yQLTEiJM69trPsChrlbJukUco9IVTFsuursDDdq65h02g46FbXMLKAdWholF9hvkRKPwxzp43C
    Edo6cCAwEAAaMhMB8wHQYDVR0OBBYEFMitYZuZjpn2rpzGu+CVPqTUUigPMA0GCSqGSIb3DQEBCwUAA0EAUHBNwnlu+XBeJTwXpUveNR45Sjwf
    pQQCM4AFJtexuBmvq8MuKpS26U0cHF2/gT8nL2mGfZw+Eeb7ODUWZCd3UTGCAQ0wggEJAgEBMBswDzENMAsGA1UEAxMEVGVzdAIIAx/Yfhx4vF
    wwDAYIKoZIhvcNAgUFAKCBhzAYBgkqhkiG9w0BCQMxCwYJKoZIhvcNAQcBMBwGCSqGSIb3DQEJBTEPFw0yNzAxMDQxNTM1NTNaMB8GCSqGSIb3
    DQEJBDESBBC2tVqo9ySLLocSUlwKiIWKMCwGCSqGSIb3DQEJNDEfMB0wDAYIKoZIhvcNAgUFAKENBgkqhkiG9w0BAQQFADANBgkqhkiG9w0BAQ
    QFAARAWUoIeutVbII9aAGChS0OdcI769XXRqrrcA9fbhcA9sYufFrAdE7hX1JYtRPqH/11frg8n8AYJcC072mET0DFyQ==`,
    "base64",
  ),
  "A.class": "signed",
};

export function javaParsers(folder: string, scriptDriver: string[]): Record<string, Parser> {
  const [classes, media] = ["classes", "media"].map((name) => join(folder, name));
  for (const made of [classes, media]) emptyFolder(made);
  const internals = modules.flatMap(exportsOfInternals);
  const quickly = "-XX:TieredStopAtLevel=1";
  const sources = [...filesUnder("tests/fuzz/parsers/java", ".java"), ...hiddenParsers];
  const options = [`-J${quickly}`, "-XDignore.symbol.file", ...internals, "-sourcepath", sourcePath, "-d", classes];
  execFileSync(jdkTool("javac"), [...options, ...sources], { stdio: "pipe" });
  const java = [jdkTool("java"), "-XX:+UseSerialGC", "-Djava.awt.headless=true", "-cp", classes];
  execFileSync(java[0], [quickly, ...java.slice(1), "MediaSamples", media]);

  const onJava = [...java, ...internals, "-Xmx256m", "-XX:-OmitStackTraceInFastThrow", "ParserDriver"];
  // An image at the limit of 2^26 pixels is held more than once.
  const onRebrew = [process.execPath, "dist/cli.js", "run", "-Xmx1500m", "-cp", classes, "ParserDriver"];
  const mediaOf = (...suffixes: string[]) =>
    plain(...suffixes.flatMap((suffix) => filesUnder(media, suffix)).map((file) => readFileSync(file)));
  const specimen = readFileSync(join(classes, "Specimen.class"));
  const files = { "p\\A.class": specimen, "runs.txt": Buffer.alloc(300, "aaab") };
  const manifest = headerLines("Manifest-Version: 1.0", "Class-Path: a.jar lib/b.jar");
  const cabinets = (["stored", "mszip", "lzx"] as const).map((method) => cabinetOf(files, method));
  return {
    cabinet: { command: onJava, samples: plain(...cabinets) },
    jar: { command: onJava, samples: zipSamples({ "META-INF/MANIFEST.MF": manifest, "a/b.txt": "text" }) },
    signature: { command: onJava, samples: zipSamples(signedFiles) },
    repair: { command: onJava, samples: plain(specimen) },
    outline: { command: onJava, samples: plain(specimen) },
    types: { command: onJava, samples: [{ bytes: specimen, wrap: (mutant) => zipOf({ "A.class": mutant }, 0) }] },
    sound: { command: onJava, samples: mediaOf(".au", ".wav", ".aif") },
    tune: { command: onJava, samples: mediaOf(".mid") },
    image: { command: onRebrew, samples: mediaOf(".gif", ".bmp", ".jpg", ".png") },
    jpeg: { command: onRebrew, samples: mediaOf(".jpg") },
    profile: { command: onRebrew, samples: mediaOf(".icc") },
    assembly: { command: scriptDriver, samples: plain(readFileSync("tests/playground/Tour.j")) },
  };
}
