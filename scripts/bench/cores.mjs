// Times the paper's largest run on the page, with one core and with all of them.
import { availableParallelism } from "node:os";
import { chromium } from "@playwright/test";
import { ADDRESS, serve } from "../../tests/serve.mjs";
import { withCores } from "../../tests/site/cores.mjs";
import { CHROMIUM_FLAGS, findChromium } from "../lib/browser.mjs";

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
  await context.close();
  return result;
}

export async function measureCores() {
  const [server, browser] = await Promise.all([
    serve(),
    chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS }),
  ]);
  const runs = [];
  for (const cores of [availableParallelism(), 1]) runs.unshift({ cores, ...(await timeRun(browser, cores)) });
  await Promise.all([browser.close(), server.close()]);
  return runs.map(({ cores, seconds, end }) => [
    cores,
    `${end} It took ${seconds.toFixed(0)} s.`,
    `${(runs[0].seconds / seconds).toFixed(2)}×`,
  ]);
}
