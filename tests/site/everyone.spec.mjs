// Accessibility, and a reader who clicks at random.
import axe from "axe-core";
import { solutions } from "./solutions.mjs";
import { expect, test } from "./support.mjs";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const THEMES = ["light", "dark", "projector"];

async function expectAccessible(page, themes = THEMES) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  for (const theme of themes) {
    if (theme) await page.locator("select.theme").selectOption(theme, { force: true });
    const { violations, passes } = await page.evaluate((runOnly) => globalThis.axe.run({ runOnly }), WCAG);
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${page.url()}, ${theme}`).toEqual([]);
    expect(passes.length).toBeGreaterThan(10);
  }
}

const expectNoSidewaysScroll = async (page) =>
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url())
    .toBeLessThanOrEqual(0);

test("the demos and the Lab meet WCAG 2.2 AA in every theme, with every drawer open", async ({ page, site }) => {
  for (const demo of ["digits", "features", "denoising", "handwriting", "lab?model=rbm&dataset=big-five", "lab"]) {
    await site.open(demo);
    await site.step(2);
    await expectAccessible(page);
  }
  for (const name of ["More", "Save", "Inspect", "Generate", "Compare"]) {
    await site.button(name).click();
    await site.settled();
    await page.locator(".to-numbers").first().click();
    await expectAccessible(page);
  }
});

test("so do the page for own data, a notice, and the list of lessons", async ({ page, site }) => {
  await page.goto("./#data");
  await page.getByRole("heading", { level: 1 }).waitFor();
  await expectAccessible(page);
  await site.drop({ name: "pets.csv", buffer: Buffer.from("name,fur,legs\ncat,1,4\nhen,0,2\n") });
  await page.getByRole("table").first().waitFor();
  await expectAccessible(page);
  await page.goto("./#course?lesson=none");
  await page.getByRole("alert").waitFor();
  await expectAccessible(page);
});

test("so do the Embed dialog, a frame and the lecture", async ({ page, site }) => {
  await site.open("digits");
  await site.button("Embed").click();
  await page.locator(".preview .panels").waitFor();
  for (const way of ["Element", "One file", "Animation", "QR code", "Frame"]) {
    await site.button(way).click();
    await expectAccessible(page, way === "Frame" ? THEMES : [undefined]);
  }
  for (const theme of THEMES) {
    await page.goto(`./embed.html?${theme}#demo=denoising&theme=${theme}`);
    await site.settled();
    await expectAccessible(page, [undefined]);
  }
  await page.goto("./lecture.html");
  for (const slide of await page.locator(".slides > section").all()) {
    await expect(slide).toHaveClass(/present/);
    await expect(slide).toHaveCSS("opacity", "1");
    await expectAccessible(page, [undefined]);
    await page.keyboard.press("PageDown");
  }
});

for (const id of Object.keys(solutions)) {
  test(`so does the lesson "${id}", which also fits a phone`, async ({ page, site: _ }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.goto(`./#course?lesson=${id}`);
    const parts = page.locator(".card nav a:not(.next)");
    await parts.first().waitFor();
    for (const part of await parts.all()) {
      await part.click();
      await expect(part).toHaveAttribute("aria-current", "step");
      await page.locator(".stage-body canvas").first().waitFor({ state: "attached" });
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
    }
  });
}

test("every canvas has a description, and a table that follows the run", async ({ page, site }) => {
  await site.open("denoising");
  await site.step(3);
  const canvases = await page.locator("canvas").count();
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
  const other = await page.context().newPage();
  await other.goto("./");
  await expect(other.locator("html")).toHaveAttribute("data-theme", "projector");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a lesson is usable on a phone", async ({ page, site }) => {
    await page.goto("./#course?lesson=pictures");
    await site.button("Hidden bit 1").tap();
    await expect(site.button("Hidden bit 1")).toHaveAttribute("aria-pressed", "true");
    await site.button("codes").tap();
    await expect(page.getByRole("tooltip")).toBeVisible();
  });
});

for (const [seed, start] of [
  "digits",
  "lab?dataset=zoo",
  "course?lesson=stuck&part=2",
  "course?lesson=gibbs",
].entries()) {
  test(`random clicks from ${start} raise no error`, async ({ page, site }) => {
    let state = seed + 1;
    const below = (count) => {
      state = (state * 48271) % (2 ** 31 - 1);
      return state % count;
    };
    await page.goto(`./#${start}`);
    await page.locator("canvas").first().waitFor();
    const targets = page
      .locator("main")
      .locator("button:enabled, select, input:not([type=file]):enabled, canvas, a[href^='#']")
      .filter({ visible: true });
    for (let click = 0; click < 150; click++) {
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
      await page.waitForTimeout(30);
      expect(await page.getByText(/worker stopped|NaN|undefined/).allTextContents()).toEqual([]);
      if (page.url().includes("#data")) await page.goBack();
    }
    expect(site.faults).toEqual([]);
  });
}
