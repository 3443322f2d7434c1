import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium, findQuickestChromium } from "../scripts/lib/browser.mjs";
import { ADDRESS } from "./serve.mjs";

const browserAt = (executablePath) => ({ launchOptions: { executablePath, args: CHROMIUM_FLAGS } });

export default defineConfig({
  testDir: "site",
  outputDir: "../test-results",
  globalSetup: "./serve.mjs",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  expect: { timeout: 30_000 },
  projects: [
    { name: "site", grepInvert: /@release/, timeout: 120_000, use: browserAt(findQuickestChromium()) },
    // Readers have the full browser, which puts frames in processes of their own where the headless shell does not.
    { name: "release", grep: /@release/, timeout: 300_000, use: browserAt(findChromium()) },
  ],
  use: {
    baseURL: ADDRESS,
    actionTimeout: 30_000,
    serviceWorkers: "block",
    viewport: { width: 1366, height: 768 },
    // With reduced motion nothing plays by itself, so each test starts from step 0.
    contextOptions: { reducedMotion: "reduce" },
  },
});
