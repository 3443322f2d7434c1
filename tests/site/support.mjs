import { test as base, expect } from "@playwright/test";
import { ADDRESS, serveFiles } from "../serve.mjs";
import { playerIn } from "./player.mjs";

export { expect };

/** Marks a slow test, which `npm run test:release` runs and `npm test` leaves out. */
export const RELEASE = { tag: "@release" };
/** The tag of one form of a test that has several. Those that are not `usual` run only before a release. */
export const releaseUnless = (usual) => (usual ? {} : RELEASE);

/** A short run of the first demo, for tests of the interface. */
export const QUICK_DIGITS = "digits?rows=30&patience=5&burnIn=5&samples=10";

/** Drops files, given as paths or as { name, buffer }, on the page. */
export async function dropOn(page, ...files) {
  const input = await page.evaluateHandle(() =>
    Object.assign(document.createElement("input"), { type: "file", multiple: true }),
  );
  await input.setInputFiles(files.map((file) => (file.name ? { mimeType: "text/plain", ...file } : file)));
  await input.evaluate(({ files }) => {
    const dataTransfer = new DataTransfer();
    for (const file of files) dataTransfer.items.add(file);
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
}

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
    const site = {
      ...playerIn(page),
      faults,
      origins,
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
      /** From now on, the page's clock moves only when it is told to. It must have been installed. */
      async stopTime() {
        await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3_600_000);
        await site.settled();
      },
      drop: (...files) => dropOn(page, ...files),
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
        const record = expect.poll(() => page.evaluate(read, key));
        return wanted ? record.toMatchObject(wanted) : record.toBeUndefined();
      },
    };
    await use(site);
    expect(faults).toEqual([]);
  },

  /** Opens some HTML on another origin than the site's. */
  host: async ({ page, site }, use) => {
    const pages = {};
    const server = await serveFiles((path) => pages[path]);
    await use(async (body, files = {}, hostname = "127.0.0.1") => {
      const address = `http://${hostname}:${server.port}/`;
      site.origins.push(address);
      Object.assign(pages, files, { "index.html": `<!doctype html><html lang="en"><title>A host</title>${body}` });
      await page.goto(address);
    });
    server.close();
  },
});
