// Well-formed inputs for the parsers of typescript_driver.ts.
import { deflateSync, gzipSync } from "node:zlib";
import { Operation, Request, Tag, Writer } from "../../../web/bridge/wire.ts";
import { encode } from "../../../web/page/protocol.ts";
import type { Parser } from "./campaign.ts";
import { classWithEveryConstant, plain, zipSamples } from "./samples.ts";

const page = `<?xml version="1.0"?><!-- old --><!DOCTYPE html><meta charset="iso-8859-1"><base href="../b/">
<script src="x/y.js">"<applet>"</script><frame src=f.html>
<applet code="p/A.class" codebase="..\\c" archive="a.jar, b.zip c.cab" width=10% mayscript>
<param name="Title" value="&eacute;&#233;&#xe9;"><param name=cache_archive_ex value="a.jar;preload;1.0">
<param name="java_arguments" value='-Xmx64m -Xss1m -ea -Da="b c"'></applet>
<object classid="clsid:8AD9C840-044E-11D1-B3E9-00805F499D93"><param name="java_code" value="B">
<embed type="application/x-java-applet;version=1.4" code=B></object><object classid="java:C.class"></object>`;

const jnlp = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- <jar href="no.jar"/> --><jnlp codebase="lib">
<resources os="Windows"><jar href="native.jar"/></resources><resources><j2se max-heap-size="128m" java-vm-args="-ea"/>
<jar href='a.jar' main="true"/><property name="jnlp.level" value="a b"/><extension href="more.jnlp"/></resources>
<applet-desc main-class="p.A" width="9"><param name="Title" value="&#233; &amp; &#x3c;"/></applet-desc></jnlp>`;

const options = `-cp a.jar:b -Dkey=value -Xmx256m -Xss1m -Xms1k -ea -Xcomp --allow-read=/a --allow-net=a.test:80,[::1]
--allow-net https://b.test --allow-env=A,B --timeout=1.5 --fuel=1e9 --max-threads=8 --max-memory=1g --max-output=1k
--max-files=1m -XX:GCStress=5 -server --stats Main argument`;

const storedFiles = `stored a/b/c.txt 5
stored a
stored d 100
write a/e 10
folder f
rename a f/g
list f
write f/g/b/c.txt 4000
remove d
rename f/g/e d
touch d 7
remove f/g/b/c.txt
removeFolder f/g/b`;

/** The header, a type, a function, a custom section that holds what would be a memory, an export and code. */
const compiledModule = [
  ...["0061736d01000000", "01060160017f017f", "03020100"],
  ...["0006000503010001", "07050101660000", "0a0601040020000b"],
];

/** The last two answer the call that the driver has under way. */
function bridgeMessages(): Uint8Array[] {
  const start = (operation: number, subject: number) => new Writer().start(1, operation, subject);
  const append = (writer: Writer, ...words: number[]) => words.reduce((same, word) => same.word(word), writer);
  const javaObject = [Tag.JavaObject, 3, 1, -1];
  const others = [Tag.Long, 7, 0, Tag.List, 1, Tag.Double, 0, 1, ...javaObject, Tag.ScriptObject, 1];
  const values = (writer: Writer) => append(append(writer, 5, Tag.String).string("more than sixteen units"), ...others);
  return [
    start(Operation.Describe, 2).word(0).string("B;A").string("run").string("size"),
    values(start(Operation.Request, 2).word(Request.Call).word(1)),
    start(Operation.Release, 0).word(1).word(1),
    append(start(Operation.Throw, 1), ...javaObject)
      .string("failed")
      .string("at A.f"),
    append(values(start(Operation.Return, 1).word(Tag.List)), 0, Tag.TypedArray, 3, 1, 9),
  ].map(({ words, size }) => new Uint8Array(words.slice(0, size).buffer));
}

export function typeScriptParsers(command: string[]): Record<string, Parser> {
  const pages = plain(page, Buffer.from(`\ufeff${page}`, "utf16le"));
  const files = [{ name: "p/Main.java", text: "class Main {}\r\n" }];
  const shared = JSON.stringify({ name: "A", args: "b 'c d'", files, libraries: [{ name: "a.jar", data: "UEs" }] });
  const link = (json: Buffer) => Buffer.from(`1.${deflateSync(json).toString("base64url")}`);
  const project = { "rebrew-project.json": '{"version": 1, "name": "A", "args": ""}', "p/Main.java": "class Main {}" };
  const samples = {
    references: plain(classWithEveryConstant()),
    markup: pages,
    served: pages,
    dropped: [...pages, ...plain(`${"<!-- a line of a licence -->\n".repeat(60)}<html>`)],
    jnlp: plain(jnlp, Buffer.from(`\ufeff${jnlp}`, "utf16le")),
    bridge: plain(...bridgeMessages()),
    messages: plain(encode(["download", 7, "name", Uint8Array.of(1, 2, 3), -1])),
    packed: plain(gzipSync(Buffer.alloc(1000, page))),
    manifest: zipSamples({ "META-INF/MANIFEST.MF": "Class-Path: a%20b.jar file:///c\r\n .jar\r\n\r\n" }),
    module: plain(Buffer.from(compiledModule.join(""), "hex")),
    request: plain("POST\nhttps://a.test:8/b?c\nusing follow cookies \nAccept: text/plain\n\nbody"),
    store: plain(storedFiles),
    link: [...plain(link(Buffer.from(shared))), { bytes: Buffer.from(shared), wrap: link }],
    project: zipSamples(project),
    options: plain(options),
  };
  return Object.fromEntries(Object.entries(samples).map(([name, samples]) => [name, { command, samples }]));
}
