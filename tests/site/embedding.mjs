// What the tests of embeds share.
import { readFileSync } from "node:fs";
import { Dataset, Hamming, init } from "hidden-bits";
import { ADDRESS } from "../serve.mjs";
import { expect } from "./support.mjs";
import { LONG_WAIT, settled } from "./waits.mjs";

export const SCRIPT = `<script src="${ADDRESS}hidden-bits.js"></script>`;

/** The package's own report on the digits demo with some settings changed, at some step or at its end. */
export async function digitsStatus({ seed = 1, rows = 300, step = Number.POSITIVE_INFINITY, ...settings } = {}) {
  await init();
  const data = Dataset.synthetic({ rows, seed }).data.flipped(0.2, seed);
  const machine = new Hamming(data, { codePrior: "bernoulli", seed, ...settings });
  while (!machine.status().done && machine.status().step < step) await machine.step();
  return { model: "hamming", ...machine.status() };
}

export const statusOf = (element) => element.evaluate(({ status }) => status);
export const stepOf = async (element) => (await statusOf(element))?.step;
export const isPlaying = (element) => element.evaluate(({ playing }) => playing);

export async function openDialog(page, site, way) {
  await site.button("Embed").click();
  const dialog = page.getByRole("dialog");
  await settled(dialog);
  if (way) await site.button(way).click();
  return dialog;
}

export async function saveFrom(page, site, button, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: LONG_WAIT }),
    site.button(button).click(),
  ]);
  if (name) await download.saveAs(name);
  return readFileSync(await download.path());
}

/** Every panel and button lies within the element's box. */
export async function expectToFit(element) {
  await settled(element);
  await expect(element.locator(".panel").first()).toBeVisible();
  const overhang = async () => {
    const box = await element.evaluate((element) => element.getBoundingClientRect().toJSON());
    const parts = await element
      .locator(".panel, button, .progress")
      .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
    return Math.max(...parts.map((part) => Math.max(part.right - box.right, part.bottom - box.bottom)));
  };
  await expect.poll(overhang).toBeLessThanOrEqual(1);
}
