import { snapshotFiles, wasmFile } from "rebrew-build";
import { addressOf } from "./host/dist_location.ts";
import { base } from "./own_location.ts";

const advice =
  "Rebrew's module needs the other files of its dist/ folder. If a bundler has left them behind, copy them beside the " +
  'bundle, or keep the package out of it (before Vite 8, with optimizeDeps: { exclude: ["rebrew"] }).';

/** Throws the error again, with the remedy if it is about a file that every VM needs. */
export function explainMissingFiles(error: unknown): never {
  const paths = ["worker.js", ...[wasmFile, ...snapshotFiles].map(({ path }) => path)];
  if (error instanceof Error && paths.some((path) => error.message.includes(addressOf(base, path).href))) {
    throw new Error(`${error.message}\n${advice}`, { cause: error });
  }
  throw error;
}
