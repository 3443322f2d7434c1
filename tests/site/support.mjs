import { test as base, expect } from "@playwright/test";
import { ADDRESS } from "../serve.mjs";

export { expect };

/** Drives the player, and fails a test on a page error or a request outside the site. */
export const test = base.extend({
  site: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        request.url().startsWith(ADDRESS) || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    const button = (name) => page.getByRole("button", { name, exact: true });
    const site = {
      faults,
      button,
      progress: page.locator(".progress"),
      backend: page.locator(".backend"),
      panel: (name) => page.getByRole("region", { name, exact: true }),
      settled: () => expect(page.locator(".panels")).toHaveAttribute("aria-busy", "false"),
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
        await expect(site.progress).toContainText("Finished", { timeout: 150_000 });
      },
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
});
