import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { zip64 } from "../web/zip64.ts";
import { assertAnswers, classes, folderWith, makeJar, rebrew } from "./support.ts";

test("the streams, the exit code and java's options pass through", () => {
  const words = [
    "-ea",
    "-Da=b=c",
    "-Xmx4g",
    "-server",
    "-XX:+UseSerialGC",
    "-Xmx32m",
    "Probe",
    "stdin",
    "assertions",
    "property a",
    "allocate 48",
    "region",
    "exit 3",
  ];
  const result = rebrew(words, { input: "piped", env: { TZ: "Asia/Tokyo", LANG: "de_AT.UTF-8" } });
  assert.equal(result.stdout, "piped\ntrue\nb=c\nOutOfMemoryError: Java heap space\nAsia/Tokyo de_AT\n");
  assert.deepEqual([result.stderr, result.status], ["leaving", 3]);
});

test("relative paths are the host's only once a folder is granted", () => {
  const cwd = folderWith({ "data/a.txt": "granted" });
  const answers = [
    ["read data/a.txt", "granted"],
    ["write data/b.txt", "ok"],
    ["write c.txt", /^SecurityException/],
  ] as const;
  const words = ["-cp", classes, "Probe", ...answers.map(([request]) => request)];
  assertAnswers(rebrew(["--allow-write=data", ...words], { cwd }).stdout, answers);
  assert.equal(readFileSync(`${cwd}/data/b.txt`, "utf8"), "written");
  assert.match(rebrew(words, { cwd }).stdout, /^FileNotFoundException.*\nFileNotFoundException.*\nok\n$/);
});

test("jars run with -jar and from a wildcard", () => {
  const cwd = folderWith();
  makeJar(`${cwd}/lib/probe.jar`, classes, "Main-Class: Probe\n");
  assert.equal(rebrew(["-jar", "lib/probe.jar", "assertions"], { cwd }).stdout, "false\n");
  assert.equal(rebrew(["-cp", "missing:lib/*", "Probe", "assertions"], { cwd }).stdout, "false\n");
});

test("a source file is compiled and run, whatever the case of its extension", () => {
  const cwd = folderWith({
    "Hello.JAVA": "class Hello { public static void main(String[] a) { System.out.print(a[0]); } }",
  });
  const result = rebrew(["Hello.JAVA", "hello"], { cwd });
  assert.deepEqual([result.stdout, result.stderr, result.status], ["hello", "", 0]);
});

test("a limit exits 124 with a line that names it, and --stats comes last", () => {
  const late = rebrew(["--timeout=0.5", "Runaway", "finally"]);
  assert.deepEqual([late.status, late.stderr], [124, "rebrew: the time limit of 0.5 s was reached\n"]);
  const loud = rebrew(["--max-output=1k", "--stats", "Runaway", "print"]);
  const [reason, stats] = loud.stderr.trimEnd().split("\n");
  assert.deepEqual(
    [loud.status, loud.stdout.length, reason],
    [124, 1024, "rebrew: the output limit of 1024 bytes was reached"],
  );
  assert.equal(JSON.parse(stats).status, "output-limit");
  assert.ok(JSON.parse(stats).classes > 100);
});

test("each fault names its file and its cause", () => {
  const cwd = folderWith({ "bad.jar": "not a zip", "Page.class": "<html><body>Not found</body></html>" });
  const faults: [words: string[], status: number, message: RegExp][] = [
    [["Missing"], 1, /Could not find or load main class Missing/],
    [["Page"], 1, /ClassFormatError: Incompatible magic value \d+ in class file Page/],
    [["-cp", "bad.jar", "Main"], 1, /bad\.jar is damaged.*zip END header not found/],
    [["-jar", "bad.jar"], 1, /bad\.jar.*zip END header not found/s],
    [["-jar", "none.jar"], 1, /Unable to access jarfile none\.jar/],
    [["-Xmxlots", "Main"], 2, /-Xmxlots needs a whole number/],
    [["--allow-all", "Main"], 2, /unknown option --allow-all/],
    [[], 2, /name a main class/],
  ];
  for (const [words, status, message] of faults) {
    const result = rebrew(words, { cwd });
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }
});

test("a missing part of dist/ is named", () => {
  const dist = folderWith({ "package.json": '{ "type": "module" }' });
  for (const [file, missing] of [
    ["cli.js", /Could not load \S+machine\/\w+-\w+\.bin/],
    ["machine", /a part of the class library is missing. Could not load \S+library/],
  ] as const) {
    cpSync(`dist/${file}`, `${dist}/${file}`, { recursive: true });
    assert.match(rebrew(["Probe", "random"], {}, `${dist}/cli.js`).stderr, missing);
  }
});

test("a jar of more than 65,535 entries has its Class-Path", () => {
  const manifest = Buffer.from("Main-Class: Probe\nClass-Path: probe.jar\n");
  const folder = folderWith({ "many.jar": zip64("META-INF/MANIFEST.MF", manifest, 66_000, false) });
  makeJar(`${folder}/probe.jar`, classes);
  const { status, stderr } = rebrew(["-jar", `${folder}/many.jar`]);
  assert.deepEqual([status, stderr], [0, ""]);
});
