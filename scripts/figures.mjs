// Precomputes the lessons' heavy figures, by pressing "Recompute live" in the built site.
// `npm run figures -- fashion` does only those named.
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { ADDRESS, serve } from "../tests/serve.mjs";
import { CHROMIUM_FLAGS, findChromium } from "./lib/browser.mjs";

const folder = new URL("../www/data/figures/", import.meta.url);
const [server, browser] = await Promise.all([
  serve(),
  chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS }),
]);
const [page, wanted, done] = [await browser.newPage(), process.argv.slice(2), new Set()];
const addresses = (selector) => page.locator(selector).evaluateAll((links) => links.map(({ href }) => href));

async function precompute(name) {
  const [figure, start] = [page.locator("hb-heavy-figure"), performance.now()];
  await figure.getByRole("button", { name: "Recompute live" }).click();
  await figure.getByText("Computed live").waitFor({ timeout: 0 });
  const json = await figure.evaluate(
    ({ live: figures }, seconds) =>
      JSON.stringify({ seconds, figures }, (_, value) => {
        // Pictures need far fewer digits than curves.
        if (value instanceof Float32Array)
          return Array.from(value, (x) => Number(x.toFixed(value.length > 5000 ? 2 : 3)));
        return typeof value === "number" ? Number(value.toPrecision(5)) : value;
      }),
    Math.ceil((performance.now() - start) / 1000),
  );
  writeFileSync(new URL(`${name}.json`, folder), `${json}\n`);
  console.log(`Wrote ${name}.json.`);
}

mkdirSync(folder, { recursive: true });
await page.goto(`${ADDRESS}#course`);
await page.locator(".contents").waitFor();
for (const lesson of await addresses(".contents a")) {
  await page.goto(lesson);
  await page.locator(`.card nav a[href="${new URL(lesson).hash}"]`).waitFor();
  for (const part of await addresses(".card nav a:not(.next)")) {
    await page.goto(part);
    await page.locator(`.card [aria-current=step][href="${new URL(part).hash}"]`).waitFor();
    const [name] = await page.locator("hb-heavy-figure").evaluateAll((figures) => figures.map(({ id }) => id));
    if (name && !done.has(name) && (wanted.length === 0 || wanted.includes(name))) await precompute(name);
    done.add(name);
  }
}
await Promise.all([browser.close(), server.close()]);
