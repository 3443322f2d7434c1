import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { ADDRESS, serveFiles } from "../serve.mjs";
import { LONG_WAIT } from "./waits.mjs";

export { expect };

/** Drives the player, and fails a test on a page error or a request outside the site. */
export const test = base.extend({
  site: async ({ page }, use) => {
    const [faults, origins] = [[], [ADDRESS]];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        origins.some((origin) => request.url().startsWith(origin)) ||
        /^(blob|data):/.test(request.url()) ||
        faults.push(request.url()),
    );
    const button = (name) => page.getByRole("button", { name, exact: true });
    const site = {
      faults,
      origins,
      button,
      progress: page.locator(".progress"),
      backend: page.locator(".backend"),
      panel: (name) => page.getByRole("region", { name, exact: true }),
      async settled() {
        await expect(page.locator(".panels").first()).toBeVisible();
        await expect(page.locator(".placeholder, [aria-busy=true]")).toHaveCount(0);
      },
      async open(demo, settings = {}) {
        await page.goto(`./#${demo}`);
        await site.settled();
        await site.set(settings);
      },
      async set(settings) {
        for (const [name, value] of Object.entries(settings)) {
          const control = page.locator(`#${name}`);
          if ((await control.count()) === 0) await button("More").click();
          if (typeof value === "boolean") await control.setChecked(value);
          else if (typeof value === "string") await control.selectOption(value);
          else await control.fill(String(value)).then(() => control.blur());
        }
        await site.settled();
      },
      async play() {
        await page.locator("#speed").press("End");
        if (await button("Play").isVisible()) await button("Play").click();
      },
      async finish() {
        await site.play();
        await expect(button("Replay")).toBeVisible({ timeout: LONG_WAIT });
        await expect(site.progress.first()).toContainText("Finished");
      },
      async rewind(step) {
        await page.locator("#rewind").fill(String(step));
        await expect(site.progress.first()).toHaveText(`Step ${step}.`);
        await site.settled();
      },
      /** The first table behind a panel's canvas. */
      async numbers(panel) {
        await panel.locator(".to-numbers").click();
        const rows = await panel
          .locator("tbody tr")
          .evaluateAll((rows) => rows.map(({ cells }) => [...cells].slice(1).map((cell) => cell.textContent)));
        await panel.locator(".to-numbers").click();
        return rows.map((row) => row.map((cell) => Number(cell.replace("−", "-"))));
      },
      async step(times, name = "Step") {
        for (let step = 0; step < times; step++) await button(name).click();
      },
      /** Drops files, given as paths or as { name, buffer }, on the page. */
      async drop(...files) {
        const input = await page.evaluateHandle(() =>
          Object.assign(document.createElement("input"), { type: "file", multiple: true }),
        );
        await input.setInputFiles(files.map((file) => (file.name ? { mimeType: "text/plain", ...file } : file)));
        await input.evaluate(({ files }) => {
          const dataTransfer = new DataTransfer();
          for (const file of files) dataTransfer.items.add(file);
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        });
      },
      /** Presses a button of the Save drawer, and gives the file that it makes. */
      async download(name, choices = {}) {
        if ((await button(name).count()) === 0) await button("Save").click();
        for (const [id, label] of Object.entries(choices)) await page.locator(`#${id}`).selectOption({ label });
        const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
        return readFileSync(await download.path());
      },
      async link() {
        if ((await button("Copy link").count()) === 0) await button("Save").click();
        return page.getByRole("textbox", { name: "Link" }).inputValue();
      },
      /** Waits until the browser's storage has such a record. */
      kept(key, wanted) {
        const read = async (key) => {
          const result = (request) =>
            new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
          const database = await result(indexedDB.open("hidden-bits"));
          return result(database.transaction("records").objectStore("records").get(key)).finally(() =>
            database.close(),
          );
        };
        return expect.poll(() => page.evaluate(read, key)).toMatchObject(wanted);
      },
      /** All that the page shows of the model. */
      state: (player = page.locator("hb-player"), side = "first") =>
        player.evaluate(({ pair }, side) => {
          const { status, features, latents, reconstruction, series } = pair[side].snapshot;
          return JSON.stringify([
            status,
            series,
            ...[features, latents, reconstruction].map(({ values }) => [...values]),
          ]);
        }, side),
      /** The latest value of a curve, from its legend. */
      async figure(series) {
        const text = await page.locator(".legend li", { hasText: series }).locator("b").textContent();
        return Number.parseFloat(text.replace("−", "-"));
      },
      picture: (panel) =>
        site
          .panel(panel)
          .locator("canvas")
          .last()
          .evaluate((canvas) => canvas.toDataURL()),
      /** The values behind a gallery's pictures. */
      values: (panel) =>
        site
          .panel(panel)
          .locator("hb-gallery")
          .evaluate((view) => [...view.content.pictures.values]),
    };
    await use(site);
    expect(faults).toEqual([]);
  },

  /** Opens some HTML on another origin than the site's. */
  host: async ({ page, site }, use) => {
    const pages = {};
    const server = await serveFiles((path) => pages[path]);
    site.origins.push(server.address);
    await use(async (body, files = {}) => {
      Object.assign(pages, files, { "index.html": `<!doctype html><html lang="en"><title>A host</title>${body}` });
      await page.goto(server.address);
    });
    server.close();
  },
});
