import { defineConfig } from "@playwright/test";

/** Starts its own browsers. */
const engines = "engines.spec.ts";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/browser/compile_applets.ts",
  fullyParallel: true,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "chromium", testIgnore: engines, use: { browserName: "chromium" } },
    { name: "engines", testMatch: engines },
  ],
});
