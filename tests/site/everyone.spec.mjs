// Keyboards, screen readers, phones, and a reader who clicks at random.
import { blockOf } from "./reading.mjs";
import { expect, RELEASE, test } from "./support.mjs";

test("every canvas has a description, and a table that follows the run", async ({ page, site }) => {
  await site.open("denoising");
  await site.step(3);
  const canvases = await page.locator("canvas").count();
  expect(canvases).toBeGreaterThan(5);
  await expect(page.getByRole("img", { name: /\w/ }).and(page.locator("canvas"))).toHaveCount(canvases);
  for (const button of await page.locator(".to-numbers").all()) await button.press("Enter");
  await expect(page.locator(".numbers-of-canvas table")).toHaveCount(canvases);
  const curve = site.panel("Error").locator("tbody tr");
  await expect(curve).toHaveCount(4);
  await site.step(1);
  await expect(curve).toHaveCount(5);
});

test("the theme is remembered, and follows the system until one is chosen", async ({ page, site }) => {
  await site.open("digits");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.getByLabel("Theme").selectOption("projector");
  await site.kept("preferences", { theme: "projector" });
  const other = await page.context().newPage();
  await other.goto("./");
  await expect(other.locator("html")).toHaveAttribute("data-theme", "projector");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a lesson is usable on a phone", async ({ page, site }) => {
    await page.goto("./#course?lesson=pictures");
    const bit = blockOf(page, "graph").getByRole("button", { name: /^Hidden bit 1/ });
    const before = await bit.getAttribute("aria-pressed");
    await bit.tap();
    await expect(bit).not.toHaveAttribute("aria-pressed", before);
    await site.button("Hamming distance").first().tap();
    await expect(page.getByRole("tooltip")).toBeVisible();
  });
});

for (const [seed, start, clicks, tag] of [
  [4, "lab?dataset=zoo", 30, RELEASE],
  [0, "digits", 150, RELEASE],
  [1, "lab?dataset=zoo", 150, RELEASE],
  [2, "course?lesson=stuck&part=2", 150, RELEASE],
  [3, "course?lesson=gibbs", 150, RELEASE],
  [5, "course?lesson=coins", 150, RELEASE],
]) {
  test(`${clicks} random clicks from ${start} raise no error`, tag, async ({ page, site }) => {
    let state = seed + 1;
    const below = (count) => {
      state = (state * 48271) % (2 ** 31 - 1);
      return state % count;
    };
    await page.goto(`./#${start}`);
    await page.locator("canvas, hb-toy").first().waitFor();
    const targets = page
      .locator("main")
      .locator("button:enabled, select, input:not([type=file]):enabled, canvas, a[href^='#']")
      .filter({ visible: true });
    for (let click = 0; click < clicks; click++) {
      const [which, how] = [below(2 ** 20), below(2 ** 20)];
      await targets.evaluateAll(
        (all, [which, how]) => {
          const target = all[which % all.length];
          if (target?.matches("canvas")) {
            const { left, top, width, height } = target.getBoundingClientRect();
            const at = { clientX: left + ((how % 97) / 97) * width, clientY: top + ((how % 89) / 89) * height };
            return target.dispatchEvent(new MouseEvent("click", { ...at, bubbles: true }));
          }
          if (!target?.matches("select, input:not([type=checkbox], [type=radio])")) return target?.click();
          if (target.options) target.selectedIndex = how % target.options.length;
          else if (target.type === "range") target.value = (target.max * (how % 100)) / 99;
          else target.value = ["", -1, 0, 0.5, 1, 2, 3, 7, 12, 1e9][how % 10];
          for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
        },
        [which, how],
      );
      // This reader waits only for the next frame, so clicks also land while the worker is busy.
      await page.evaluate(() => new Promise(requestAnimationFrame));
      expect(await page.getByText(/worker stopped|NaN|undefined/).allTextContents()).toEqual([]);
      if (page.url().includes("#data")) await page.goBack();
    }
    expect(site.faults).toEqual([]);
  });
}
