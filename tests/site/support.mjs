import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { ADDRESS, serveFiles } from "../serve.mjs";
import { LONG_WAIT, settled } from "./waits.mjs";

export { expect };

/** Marks a slow test, which `npm run test:release` runs and `npm test` leaves out. */
export const RELEASE = { tag: "@release" };

/** A short run of the first demo, for tests of the interface. */
export const QUICK_DIGITS = "digits?rows=30&patience=5&burnIn=5&samples=10";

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
      settled: () => settled(page),
      /** Loads a page afresh. A change of the hash alone would leave the last run showing for a moment. */
      async load(address) {
        if (page.url() !== "about:blank") await page.goto("about:blank");
        await page.goto(address);
      },
      async open(demo, settings = {}) {
        await site.load(`./#${demo}`);
        await site.settled();
        await site.set(settings);
      },
      /** Each change is carried out before the next, since what a change does depends on the state of the run. */
      async set(settings) {
        for (const [name, value] of Object.entries(settings)) {
          const control = page.locator(`#${name}`);
          if ((await control.count()) === 0) await button("More").click();
          if (typeof value === "boolean") await control.setChecked(value);
          else if (typeof value === "string") await control.selectOption(value);
          else await control.fill(String(value)).then(() => control.blur());
          await site.settled();
        }
      },
      async play() {
        await site.settled();
        await page.locator("#speed").press("End");
        // A run that is already playing, or has just ended, is left as it is.
        if (await button("Play").isVisible()) await button("Play").click();
      },
      /** Plays to the end, drawing all the way. */
      async watchToEnd() {
        await site.play();
        await expect(page.locator(".transport .primary")).toHaveText("Replay", { timeout: LONG_WAIT });
        await expect(site.progress.first()).toContainText(/Finished|Stopped/);
        await site.settled();
      },
      /** Plays to the end, and draws only that. Drawing in software costs three times as much as the fit itself. */
      async finish() {
        await site.settled();
        const display = (value) =>
          page.locator(".panels").evaluateAll((all, display) => {
            for (const { style } of all) style.display = display;
            // A canvas is drawn in the frame in which its size changes.
            return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
          }, value);
        await display("none");
        await site.watchToEnd();
        await display("");
      },
      async rewind(step) {
        await page.locator("#rewind").fill(String(step));
        await expect(site.progress.first()).toHaveText(`Step ${step}.`);
        await site.settled();
      },
      /** The first table behind a panel's canvas. */
      async numbers(panel) {
        await site.settled();
        await panel.locator(".to-numbers").click();
        const rows = await panel
          .locator("tbody tr")
          .evaluateAll((rows) => rows.map(({ cells }) => [...cells].slice(1).map((cell) => cell.textContent)));
        await panel.locator(".to-numbers").click();
        return rows.map((row) => row.map((cell) => Number(cell.replace("−", "-"))));
      },
      async step(times, name = "Step") {
        for (let step = 0; step < times; step++) await button(name).click();
        await site.settled();
      },
      async reset() {
        await button("Reset").click();
        await site.settled();
      },
      /** From now on, the page's clock moves only when it is told to. It must have been installed. */
      async stopTime() {
        await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3_600_000);
        await site.settled();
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
      async openSaveDrawer() {
        if ((await button("Save").getAttribute("aria-expanded")) === "false") await button("Save").click();
      },
      /** Presses a button of the Save drawer, and gives the file that it makes. */
      async download(name, choices = {}) {
        await site.openSaveDrawer();
        for (const [id, label] of Object.entries(choices)) await page.locator(`#${id}`).selectOption({ label });
        const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
        return readFileSync(await download.path());
      },
      async link() {
        await site.openSaveDrawer();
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
