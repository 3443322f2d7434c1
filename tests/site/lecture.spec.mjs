// The example lecture: embeds in a real reveal.js deck.
import { digitsStatus, expectToFit, isPlaying, statusOf, stepOf } from "./embedding.mjs";
import { expect, test } from "./support.mjs";

test.use({ contextOptions: { reducedMotion: "no-preference" } });

const slide = (page) => page.locator("section.present");
const rootOf = (page, id) =>
  ["drawing", "em"].includes(id) ? page.frameLocator(`#${id} iframe`) : page.locator(`#${id}`);
const embedOn = (page, id) => rootOf(page, id).locator("hidden-bits");

async function openAt(page, id) {
  await page.goto(`./lecture.html#/${id}`);
  await expect(slide(page)).toHaveId(id);
  await expectToFit(embedOn(page, id));
}

test("every slide fits, and its embed has no complaint", async ({ page, site: _ }) => {
  await page.goto("./lecture.html");
  await expect(page.locator(".reveal.ready .slides > section")).toHaveCount(10);
  for (const section of await page.locator(".slides > section").all()) {
    await expect(section).toHaveClass(/present/);
    const id = await section.getAttribute("id");
    if (id) await expectToFit(embedOn(page, id));
    if (id) await expect(rootOf(page, id).getByRole("alert")).toHaveCount(0);
    expect(await section.evaluate(({ scrollHeight }) => scrollHeight)).toBeLessThanOrEqual(720);
    await page.keyboard.press("PageDown");
  }
});

for (const [kind, id] of Object.entries({ element: "learning", frame: "em" })) {
  test(`an embedded ${kind} plays on entering its slide, and rests on leaving`, async ({ page, site: _ }) => {
    await openAt(page, id);
    await page.keyboard.press("PageUp");
    await expect(page).not.toHaveURL(new RegExp(`/${id}$`));
    await page.reload();
    const embed = embedOn(page, id);
    await expect.poll(() => stepOf(embed)).toBeGreaterThan(150);
    expect(await isPlaying(embed)).toBe(false);

    await page.keyboard.press("PageDown");
    await expect.poll(() => stepOf(embed)).toBeLessThan(100);
    await expect.poll(() => stepOf(embed)).toBeGreaterThan(3);
    await page.keyboard.press("PageDown");
    await expect.poll(() => isPlaying(embed)).toBe(false);
    await page.waitForTimeout(300);
    const left = await stepOf(embed);
    await page.waitForTimeout(600);
    expect(await stepOf(embed)).toBe(left);
    await page.keyboard.press("PageUp");
    await expect.poll(() => isPlaying(embed)).toBe(true);
    expect(await stepOf(embed)).toBeGreaterThanOrEqual(left);
  });

  test(`the clicker still works after a click inside the ${kind}, or with the focus in it`, async ({
    page,
    site: _,
  }) => {
    await openAt(page, id);
    const [root, next] = [rootOf(page, id), page.locator(`#${id} + section`)];
    const touches = [
      ["PageDown", () => root.getByRole("button", { name: "Pause" }).click()],
      ["ArrowRight", () => root.locator("canvas").first().click()],
      ["PageDown", () => root.locator("canvas").first().focus()],
      ["ArrowRight", () => root.getByRole("button", { name: "Reset" }).focus()],
    ];
    for (const [key, touch] of touches) {
      await touch();
      await page.keyboard.press(key);
      await expect(next).toHaveClass(/present/);
      await page.keyboard.press("PageUp");
      await expect(slide(page)).toHaveId(id);
    }
  });
}

test("typing in a control does not turn the page, and a dragged slider lets the clicker go", async ({
  page,
  site: _,
}) => {
  await openAt(page, "learning");
  await page.locator("#learning #codes").click();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#learning #codes")).toHaveValue("8");
  await expect(slide(page)).toHaveId("learning");
  await page.keyboard.press("PageDown");
  await expect(slide(page)).toHaveId("drawing");

  await openAt(page, "problem");
  const slider = page.locator("#problem #noise");
  await slider.click();
  const noise = await slider.inputValue();
  await page.keyboard.press("ArrowRight");
  await expect(slide(page)).not.toHaveId("problem");
  await expect(slider).toHaveValue(noise);
});

for (const [width, height] of [
  [700, 420],
  [2400, 1350],
]) {
  test(`at ${width} pixels, a scaled slide draws and picks under the pointer`, async ({ page, site: _ }) => {
    await page.setViewportSize({ width, height });
    await openAt(page, "drawing");
    const root = rootOf(page, "drawing");
    await expect(root.locator(".progress")).toHaveText("Step 300.");
    const click = async (locator, across = 0.5, down = 0.5) => {
      const [frame, [inner, part]] = await Promise.all([
        page.locator("#drawing iframe").evaluate((frame) => frame.getBoundingClientRect().toJSON()),
        locator.evaluate((part) => [innerWidth, part.getBoundingClientRect().toJSON()]),
      ]);
      const scale = frame.width / inner;
      expect(Math.abs(scale - 1)).toBeGreaterThan(0.4);
      await page.mouse.click(
        frame.x + scale * (part.x + across * part.width),
        frame.y + scale * (part.y + down * part.height),
      );
    };
    for (const name of ["Blank", "Draw"]) await click(root.getByRole("button", { name, exact: true }));
    await click(root.locator("hb-sketch-pad"));
    const lit = await root
      .locator("hb-sketch-pad")
      .evaluate(({ content }) => [...content.pixels].flatMap((value, pixel) => (value ? [pixel] : [])));
    // The middle of a picture 10 wide and 17 high.
    expect(lit.map((pixel) => pixel % 10)).toEqual([4, 5, 4, 5]);
    expect(lit.map((pixel) => Math.floor(pixel / 10))).toContain(8);

    await openAt(page, "gibbs");
    const grid = page.locator("#gibbs hb-bit-grid");
    const box = await grid.boundingBox();
    await page.mouse.click(box.x + 0.94 * box.width, box.y + box.height / 2);
    await expect.poll(() => grid.evaluate(({ content }) => content.selected)).toBe(9);
  });
}

test("the print view shows a learned model on slides that were never seen", async ({ page, site: _ }) => {
  await page.goto("./lecture.html?print-pdf");
  await expect(page.locator(".pdf-page")).toHaveCount(10);
  await expect.poll(() => statusOf(embedOn(page, "learning"))).toEqual(await digitsStatus({ step: 300 }));
  for (const id of ["em", "handwriting"])
    await expect.poll(() => statusOf(embedOn(page, id))).toMatchObject({ done: true });
  await page.emulateMedia({ media: "print" });
  for (const id of ["learning", "em", "handwriting"]) {
    const root = rootOf(page, id);
    await expect(root.locator(".transport")).toBeHidden();
    const colours = await root
      .locator(".features canvas")
      .evaluate(
        (canvas) =>
          new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))
            .size,
      );
    expect(colours).toBeGreaterThan(3);
  }
  const pdf = (await page.pdf({ preferCSSPageSize: true, path: test.info().outputPath("lecture.pdf") })).toString(
    "latin1",
  );
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(10);
  expect(pdf.match(/\/Subtype \/Image/g).length).toBeGreaterThan(15);
});
