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
const [page, wanted] = [await browser.newPage({ serviceWorkers: "block" }), process.argv.slice(2)];
const addresses = (selector) => page.locator(selector).evaluateAll((links) => links.map(({ href }) => href));

async function precompute(figure, name) {
  const start = performance.now();
  await figure.getByRole("button", { name: /compute live/i }).click();
  await figure.getByText("Computed live").waitFor({ timeout: 0 });
  const json = await figure.evaluate(
    ({ live: figures, key }, seconds) =>
      JSON.stringify({ of: key, seconds, figures }, (_, value) => {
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
await page.locator(".contents").first().waitFor();
for (const lesson of await addresses(".contents a")) {
  await page.goto(lesson);
  await page.reload();
  await page.locator(".lesson h1").waitFor();
  await page.waitForLoadState("networkidle");
  for (const figure of await page.locator("hb-heavy-figure").all()) {
    const name = await figure.evaluate(({ setup }) => setup.precomputed);
    if (name && (wanted.length === 0 || wanted.includes(name))) await precompute(figure, name);
  }
}
await Promise.all([browser.close(), server.close()]);
