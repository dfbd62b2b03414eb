import { defineConfig } from "@playwright/test";

/** Starts its own browsers. */
const engines = "engines.spec.ts";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/browser/compile_applets.ts",
  fullyParallel: true,
  workers: "100%",
  // Only a failure waits this long, and a busy machine must not make one.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "chromium", testIgnore: engines, use: { browserName: "chromium" } },
    { name: "firefox", testIgnore: engines, use: { browserName: "firefox" } },
    { name: "engines", testMatch: engines },
  ],
});
