#!/usr/bin/env node
// dist/cli.js: the `rebrew` command.

import { UsageError, usage } from "./cli/options.ts";
import { runCommand } from "./cli/run_command.ts";
import { writeText } from "./cli/standard_streams.ts";

const usageExitCode = 2;
const base = new URL(".", import.meta.url).href;

async function main([command, ...words]: string[]): Promise<number> {
  if (typeof process.getBuiltinModule !== "function") {
    console.error(`rebrew needs Node 20.16 or later, and this is ${process.version}`);
    return 1;
  }
  try {
    // The other commands are imported late, so that `run` does not wait for their libraries to start.
    switch (command) {
      case "run":
        return await runCommand(base, words);
      case "applet":
        return await (await import("./cli/applet_command.ts")).appletCommand(base, words);
      case "serve":
        return await (await import("./cli/serve_command.ts")).serveCommand(base, words);
      case "check":
        return await (await import("./cli/check_command.ts")).checkCommand(base, words);
      case "types":
        return await (await import("./cli/types_command.ts")).typesCommand(base, words);
      case "--version":
        return await runCommand(base, [command]);
      case "help":
      case "--help":
      case "-h":
        writeText(1, usage);
        return 0;
      case undefined:
        writeText(2, usage);
        return usageExitCode;
      default:
        throw new UsageError(`unknown command "${command}"`);
    }
  } catch (error) {
    const hint = error instanceof UsageError ? "\nSee `rebrew --help`." : "";
    writeText(2, `rebrew: ${error instanceof Error ? error.message : error}${hint}\n`);
    return error instanceof UsageError ? usageExitCode : 1;
  }
}

// Output is written synchronously, so nothing is lost by not waiting for an open stdin.
process.exit(await main(process.argv.slice(2)));
