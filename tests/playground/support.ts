import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

export const { compile, debug, disassemble, run }: typeof import("../../web/index.ts") = await import(
  pathToFileURL("dist/index.js").href
);

export const mainWith = (body: string) => `public class Main { public static void main(String[] args) { ${body} } }`;

/** The first instruction is on line 4. */
export const assembly = (...instructions: string[]) =>
  [".class public Main", ".method public static main([Ljava/lang/String;)V", ".limit stack 2", ...instructions]
    .concat(".end method")
    .join("\n");

export async function classesOf(sources: Parameters<typeof compile>[0]) {
  const { ok, classes, diagnostics } = await compile(sources);
  assert.deepEqual({ ok, diagnostics }, { ok: true, diagnostics: [] });
  return classes;
}

export async function outputOf(classes: Record<string, Uint8Array>): Promise<string> {
  const { stdout, stderr } = await run({ classpath: [classes], main: "Main", limits: { timeMs: 60_000 } });
  return stdout + stderr;
}
