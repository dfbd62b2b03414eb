// Checked, and never run, in a strict project that has installed the package and run `rebrew types`.
import { compile, configurePool, createVM, debug, disassemble, JavaError, type RunResult, run } from "rebrew";

configurePool({ concurrency: 2 });
const { classes, diagnostics } = await compile({ "Main.java": "" });
export const lines: number[] = diagnostics.map(({ line }) => line);
export const result: RunResult = await run({ classpath: [classes, "a.jar"], main: "Main", limits: { timeMs: 1 } });
export const listing = await disassemble(new Uint8Array());
export const stop = await (await debug({ main: "Main" })).step("into");
// @ts-expect-error
await run({ main: "Main", limits: { timeMs: "1" } });
// @ts-expect-error
export const status: "ended" = result.status;

const vm = await createVM({ classpath: ["lib/guava.jar"] });
const Joiner = await vm.importClass("com.example.Joiner");
export const joined: string = await Joiner.join("a", 1);
// @ts-expect-error
await Joiner.join(1, "a");
const list = await new (await vm.importClass("java.util.ArrayList"))();
await list.get(0).catch((error: unknown) => error instanceof JavaError && error.javaClass.length);
(await vm.fork()).dispose();
