import { SLOW_LESSONS, solutions } from "./solutions.mjs";
import { expect, RELEASE, test } from "./support.mjs";
import { LONG_WAIT } from "./waits.mjs";

const verdict = (page) => page.locator(".verdict");

async function predict({ page }) {
  await expect(page.locator(".stage-body")).toHaveAttribute("inert");
  await page.locator(".options button").first().click();
  await expect(verdict(page)).toContainText(/As you predicted|What happened/, { timeout: LONG_WAIT });
  await expect(verdict(page)).not.toContainText(/NaN|undefined/);
  await expect(page.locator(".came-true")).toHaveCount(1);
}

async function check({ page, site }, wanted) {
  await site.settled();
  await site.button("Check").click();
  await expect(verdict(page)).toContainText(wanted);
}

async function solve(on, solution) {
  const { page, site } = on;
  await check(on, /^(?!✓)./);
  await site.button("Hint").click();
  await site.button("Another hint").click();
  await expect(page.locator(".hints p")).toHaveCount(2);
  const answer = await solution(on);
  if (typeof answer === "number") {
    await page.getByLabel("Your answer").fill(String(answer + 2));
    await check(on, "Not quite");
    await page.getByLabel("Your answer").fill(answer.toFixed(3));
  } else if (answer !== undefined) {
    await page.locator(".options label", { hasNotText: answer }).first().click();
    await check(on, "Not quite");
    await page.locator(".options label", { hasText: answer }).click();
  }
  await check(on, "✓ Right");
}

test("every lesson has its solutions here", async ({ page, site: _ }) => {
  await page.goto("./#course");
  await expect(page.locator(".contents a")).toHaveCount(11);
  const links = await page.locator(".contents a").evaluateAll((links) => links.map(({ hash }) => hash));
  expect(links).toEqual(Object.keys(solutions).map((id) => `#course?lesson=${id}`));
});

for (const [id, ofLesson] of Object.entries(solutions)) {
  const tag = SLOW_LESSONS.includes(id) ? RELEASE : {};
  test(`the lesson "${id}" can be followed, solved and opened in the Lab`, tag, async ({ page, site }) => {
    await page.goto(`./#course?lesson=${id}`);
    const [left, kinds, parts] = [[...ofLesson], [], page.locator(".card nav a:not(.next)")];
    await parts.first().waitFor();
    for (const [index, part] of (await parts.all()).entries()) {
      if (index > 0) await page.getByRole("link", { name: "Next", exact: true }).click();
      await expect(part).toHaveAttribute("aria-current", "step");
      await site.settled();
      await expect(page.locator(".stage-body canvas").first()).toBeAttached();
      await expect(page.locator(".card")).not.toContainText(/undefined|\[\[/);
      kinds.push(await page.locator(".card h2").textContent());
      if (kinds.at(-1) === "Predict") await predict({ page });
      else if (kinds.at(-1) === "Exercise") await solve({ page, site }, left.shift());
      else if (await site.button("Play").isVisible()) await site.finish();
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    expect(left).toEqual([]);
    expect(kinds).toContain("Predict");

    await page.getByRole("link", { name: "Open this in the Lab" }).click();
    await expect(page.getByRole("heading", { name: "Any model, any data" })).toBeVisible();
    await site.settled();
    await expect(page.getByRole("alert")).toHaveCount(0);

    await page.goto("./#course");
    await page.reload();
    await expect(page.locator(".contents a.done")).toHaveAttribute("href", `#course?lesson=${id}`);
  });
}

test("a heavy figure opens as precomputed, and a live run gives the same numbers", async ({ page, site }) => {
  await page.goto("./#course?lesson=handwriting&part=2");
  const chart = page.locator(".figure").first();
  const precomputed = (await site.numbers(chart)).flat();
  await expect(page.getByText(/^Precomputed/)).toBeVisible();
  expect(precomputed.length).toBeGreaterThan(10);
  expect(page.workers()).toHaveLength(0);
  // The data is held back, so that the study cannot end before its progress bar has been seen.
  const seen = page.getByRole("progressbar").waitFor();
  await page.context().route("**/*.bits", (route) => seen.then(() => route.continue()));
  await site.button("Recompute live").click();
  await seen;
  await expect(page.getByText("Computed live")).toBeVisible({ timeout: LONG_WAIT });
  expect((await site.numbers(chart)).flat()).toEqual(precomputed.map((value) => expect.closeTo(value, 2)));
});

test("a glossary term explains itself on hover and on focus, until Escape", async ({ page, site }) => {
  await page.goto("./#course?lesson=pictures");
  const meaning = page.getByRole("tooltip");
  await site.button("Hamming distance").hover();
  await expect(meaning).toContainText("differ");
  await page.mouse.move(0, 0);
  await expect(meaning).toHaveCount(0);
  await site.button("codes").focus();
  await expect(meaning).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(meaning).toHaveCount(0);
});
