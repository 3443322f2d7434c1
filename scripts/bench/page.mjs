// Measures the built site in Chromium: its download, marking a class, and how it answers while the largest model trains.
import { chromium } from "@playwright/test";
import { ADDRESS, serve } from "../../tests/serve.mjs";
import { handInFile, student } from "../../tests/site/students.mjs";
import { dropOn } from "../../tests/site/support.mjs";
import { CHROMIUM_FLAGS, findChromium } from "../lib/browser.mjs";
import { watchDownloads } from "../lib/download-size.mjs";

const LARGEST = "#lab?model=hfm&dataset=fashion&rows=60000&method=all-at-once&features=100";
const TRAINING_MS = 20_000;
const IDLE_MS = 5000;

async function firstDemo(context) {
  const [downloads, page] = [watchDownloads(context), await context.newPage()];
  await page.goto(ADDRESS);
  await page.getByRole("link", { name: "Watch every step" }).click();
  await page.getByText("Finished after").waitFor({ timeout: 120_000 });
  const bytes = Object.values(await downloads()).reduce((sum, size) => sum + size);
  await page.close();
  return [["The first demo, gzipped", `${Math.round(bytes / 1000)} kB`]];
}

async function largestModel(context, browser) {
  const page = await context.newPage();
  await page.goto(ADDRESS + LARGEST);
  await page.getByText("Step 1.").waitFor({ timeout: 120_000 });
  await page.evaluate(() => {
    globalThis.longTasks = 0;
    new PerformanceObserver((list) => {
      globalThis.longTasks += list.getEntries().length;
    }).observe({ type: "longtask" });
  });
  await page.waitForTimeout(TRAINING_MS);
  const pause = await page.getByRole("button", { name: "Pause" }).evaluate(async (button) => {
    const start = performance.now();
    button.click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return button.textContent.includes("Play") ? performance.now() - start : Number.NaN;
  });
  // The step under way still has to end, and the model to be saved.
  await page.waitForTimeout(TRAINING_MS);
  const session = await browser.newBrowserCDPSession();
  const processorSeconds = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce(
      (sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0),
      0,
    );
  const before = await processorSeconds();
  await page.waitForTimeout(IDLE_MS);
  const idle = (1e5 * ((await processorSeconds()) - before)) / IDLE_MS;
  return [
    [
      "Tasks over 50 ms, in 20 s of training 100 features on Fashion-MNIST",
      String(await page.evaluate(() => globalThis.longTasks)),
    ],
    ["From Pause to the frame that shows it", `${pause.toFixed(0)} ms`],
    ["Paused", `${idle.toFixed(1)}% of a core`],
  ];
}

async function marking(context) {
  const { site } = await import("../lib/site-modules.mjs");
  await site.init();
  const rows = [];
  for (const assignment of site.assignments) {
    const students = await Promise.all(Array.from({ length: 60 }, (_, n) => student(site, assignment, n)));
    const page = await context.newPage();
    await page.goto(`${ADDRESS}#mark`);
    await page.getByRole("button", { name: assignment.title }).click();
    const start = performance.now();
    await dropOn(page, ...students.map(({ fields }, n) => handInFile(`${n}.json`, fields)));
    await page.getByRole("button", { name: "Run the students’ code" }).click();
    await page.getByText("Everything is marked").waitFor({ timeout: 600_000 });
    const seconds = (performance.now() - start) / 1000;
    rows.push([`Marking 60 hand-ins of “${assignment.title}”, each with code`, `${seconds.toFixed(0)} s`]);
    await page.close();
  }
  return rows;
}

export async function measurePage() {
  const [server, browser] = await Promise.all([
    serve(),
    chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS }),
  ]);
  // The service worker goes on to fetch the whole site, which the first demo does not wait for.
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  const rows = [...(await firstDemo(context)), ...(await marking(context)), ...(await largestModel(context, browser))];
  await Promise.all([browser.close(), server.close()]);
  return rows;
}
