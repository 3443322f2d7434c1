// Times the paper's largest run on the page, with one core and with all of them.
import { availableParallelism } from "node:os";
import { chromium } from "@playwright/test";
import { ADDRESS, serve } from "../../tests/serve.mjs";
import { withCores } from "../../tests/site/cores.mjs";
import { CHROMIUM_FLAGS, findChromium } from "../lib/browser.mjs";
import { fail } from "../lib/shell.mjs";
import { site } from "../lib/site-modules.mjs";

async function timeRun(browser, cores) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  await withCores(context, cores);
  const page = await context.newPage();
  await page.goto(`${ADDRESS}#handwriting`);
  await page.getByRole("button", { name: "Run it at the paper’s full size" }).click();
  const began = performance.now();
  await page.waitForURL(/features=31/);
  // The page is asked seldom, since asking takes time from the fit.
  const progress = () => page.locator(".progress").textContent();
  while (!(await progress()).startsWith("Finished") || performance.now() - began < 5000)
    await page.waitForTimeout(1000);
  const result = { seconds: (performance.now() - began) / 1000, end: await progress() };
  const workers = page.workers().length;
  if (workers !== cores) fail(`The run on ${cores} cores had ${workers} workers, so its time means nothing.`);
  await context.close();
  return result;
}

export async function measureCores() {
  const [server, browser] = await Promise.all([
    serve(),
    chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS }),
  ]);
  const cores = Math.min(availableParallelism(), 1 + site.MAX_HELPERS);
  const shared = await timeRun(browser, cores);
  // Cores that are threads of one processor slow each other down. Separate runs show by how much.
  const [crowded] = await Promise.all(Array.from({ length: cores }, () => timeRun(browser, 1)));
  const alone = await timeRun(browser, 1);
  await Promise.all([browser.close(), server.close()]);
  const row = (name, { seconds, end }) => [
    name,
    `${end} It took ${seconds.toFixed(0)} s.`,
    `${(seconds / shared.seconds).toFixed(2)}×`,
  ];
  return [
    row(`${cores}, sharing one run`, shared),
    row("1, with a run of its own on every other core", crowded),
    row("1, with the rest idle", alone),
  ];
}
