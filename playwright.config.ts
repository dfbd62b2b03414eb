import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/lib/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/browser/compile_applets.ts",
  fullyParallel: true,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: chromiumOptions() },
});
