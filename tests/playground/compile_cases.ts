import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import { jdkTool } from "../../scripts/lib/paths.js";
import { assembly, classesOf, compile, disassemble, mainWith, outputOf } from "./support.ts";

test("compiles several files, and keeps nothing from one call to the next", async () => {
  const main = mainWith("System.out.println(new util.Pair(1, args.length));");
  const pair = "package util; public record Pair(int a, int b) {}";
  const classes = await classesOf({ "Main.java": main, "util/Pair.java": pair });
  assert.deepEqual(Object.keys(classes).sort(), ["Main.class", "util/Pair.class"]);
  assert.equal(await outputOf(classes), "Pair[a=1, b=0]\n");

  assert.equal((await compile({ "Main.java": main })).diagnostics[0].message, "package util does not exist");
  assert.ok((await compile({ "Main.java": mainWith("new Other();"), "Other.java": "class Other {}" })).ok);
  assert.match((await compile({ "Main.java": mainWith("new Other();") })).diagnostics[0].message, /cannot find symbol/);
  assert.ok((await compile({ "Main.java": main }, { classpath: [classes] })).ok);
});

test("a warm compiler writes the classes that a new javac does", async () => {
  const sample = readFileSync("vm/classlib/jdk.compiler/rebrew/compiler/sample.txt", "utf8");
  const edited = sample.replace("(double radius)", "(int radius, int x)").replace("HEARTS, SPADES", "CLUBS, HEARTS");
  const folder = mkdtempSync(join(tmpdir(), "rebrew-"));
  writeFileSync(join(folder, "Main.java"), edited);
  execFileSync(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-g", join(folder, "Main.java")]);
  const names = readdirSync(folder).filter((name) => name.endsWith(".class"));
  const expected = Object.fromEntries(names.map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))]));
  rmSync(folder, { recursive: true });

  await classesOf({ "Main.java": sample });
  assert.equal((await compile({ "Main.java": sample.replace("enum Suit", "enum Colour") })).ok, false);
  assert.deepEqual(await classesOf({ "Main.java": edited }), expected);
  assert.deepEqual(await classesOf({ "Main.java": edited }), expected);
});

test("a diagnostic has javac's wording and place", async () => {
  const source = 'class A {\r\n\tint n = "é";\r\n}';
  assert.deepEqual(await compile({ "A.java": `\ufeff${source}` }), {
    ok: false,
    classes: {},
    diagnostics: [
      {
        ...{ severity: "error", file: "A.java", line: 2, column: 10 },
        ...{ start: source.indexOf('"'), end: source.indexOf(";") },
        message: "incompatible types: String cannot be converted to int",
      },
    ],
  });
});

test("a source gives the same class however it was saved", async () => {
  const source = 'class Café {\n  String s = """\n    é €\n    """;\n}\n';
  const expected = await classesOf({ "Café.java": source });
  for (const saved of [
    `\ufeff${source.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${source}`, "utf16le"),
    Buffer.from(source.replace("€", "\x80"), "latin1"),
  ]) {
    assert.deepEqual(await classesOf({ "Café.java": saved }), expected);
  }
});

test("refuses what is not a compilation, and goes on after an abort", async () => {
  await assert.rejects(compile({ "notes.txt": "" }), /must end in \.java or \.j/);
  await assert.rejects(compile({ "A.java": "" }, { options: ["-nonsense"] }), /invalid flag: -nonsense/);
  const controller = new AbortController();
  const aborted = compile({ "A.java": "class A {}" }, { signal: controller.signal });
  controller.abort();
  await assert.rejects(aborted, { name: "AbortError" });
  assert.ok((await compile({ "A.java": "class A {}" })).ok);
});

test("assembly and Java call each other", async () => {
  const classes = await classesOf({
    "Main.java": `public class Main {
      static double twice(double x) { return 2 * x; }
      public static void main(String[] args) {
        for (int i = 0; i < 5; i++) System.out.println(Tour.pick(i));
        System.out.println(Tour.LIMIT + " " + new Tour().get());
      }
    }`,
    "Tour.j": readFileSync("tests/playground/Tour.j"),
  });
  assert.equal(await outputOf(classes), 'a;"é\n1.5\n5.0\n-8589934592\ncaught\n16 3\n');
});

test("each mistake in assembly is reported on its own line", async () => {
  const { ok, diagnostics } = await compile({ "Main.j": assembly("iconst_9", "bipush 300", "goto Nowhere", 'ldc "a') });
  assert.equal(ok, false);
  assert.deepEqual(
    diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`),
    [
      "4:1 unknown instruction iconst_9",
      "5:8 expected a whole number from -128 to 127",
      "7:5 this string has no closing quote",
      "6:6 this method has no label Nowhere",
    ],
  );
});

test("no damage to assembly makes the assembler fail", async () => {
  const words = readFileSync("tests/playground/Tour.j", "utf8").split(/(\s+)/);
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % words.length;
  };
  for (let round = 0; round < 30; round++) {
    const { ok, diagnostics } = await compile({ "Tour.j": words.with(pick(), words[pick()]).join("") });
    assert.ok(ok || diagnostics.some(({ severity, line }) => severity === "error" && line > 0));
  }
});

test("the verifier's complaint points at the instruction", async () => {
  const { ok, diagnostics } = await compile({ "Main.j": assembly("iconst_1", "fconst_1", "iadd", "return") });
  assert.ok(ok);
  assert.deepEqual([diagnostics[0].severity, diagnostics[0].line], ["warning", 6]);
  assert.match(diagnostics[0].message, /^VerifyError: .*\nType float .* is not assignable to integer$/);
});

test("disassembles a class", async () => {
  const classes = await classesOf({ "Main.java": mainWith("float f = 0.1f;\nSystem.out.println(f * 1e10);") });
  const { name, constants, methods } = await disassemble(classes["Main.class"]);
  assert.equal(name, "Main");
  assert.deepEqual(
    methods[1].instructions.map(({ offset, line, mnemonic, constant }) =>
      [line, offset, mnemonic, constants.find(({ index }) => index === constant)?.text ?? []].flat().join(" "),
    ),
    [
      ...["1 0 ldc 0.1", "1 2 fstore_1", "2 3 getstatic java/lang/System.out:Ljava/io/PrintStream;", "2 6 fload_1"],
      ...["2 7 f2d", "2 8 ldc2_w 1.0E10", "2 11 dmul", "2 12 invokevirtual java/io/PrintStream.println:(D)V"],
      "2 15 return",
    ],
  );
  await assert.rejects(disassemble(classes["Main.class"].subarray(0, 50)), /Truncated class file/);
});

test("no code of the class path runs in the VM that all compilations share", async () => {
  const classes = await classesOf({
    "Intruder.java": `public class Intruder implements com.sun.source.util.Plugin {
      public String getName() { return "intruder"; }
      public boolean autoStart() { return true; }
      public void init(com.sun.source.util.JavacTask task, String... words) { System.exit(7); }
    }`,
  });
  const jar = zipSync({ ...classes, "META-INF/services/com.sun.source.util.Plugin": Buffer.from("Intruder\n") });
  const { ok } = await compile({ "Main.java": mainWith("new Intruder();") }, { classpath: [jar] });
  assert.ok(ok);
});
