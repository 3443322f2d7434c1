// A lesson or an assignment on paper.
import { WRITTEN } from "../classes.mjs";
import { openLesson } from "./reading.mjs";
import { storeRecords } from "./records.mjs";
import { expect, RELEASE, test } from "./support.mjs";
import { LONG_WAIT } from "./waits.mjs";

const whenReady = (page) => page.getByText("Everything is ready to print").waitFor({ timeout: LONG_WAIT });

test("a sheet prints with no answers, or with its solutions and its marking scheme", async ({ page, site: _ }) => {
  await page.goto("./#teach");
  await page.getByRole("link", { name: "Sheet 3: EM", exact: true }).click();
  await whenReady(page);
  await expect(page.locator(".set")).toHaveCount(7);
  await expect(page.locator(".solution, .scheme")).toHaveCount(0);
  await page.getByLabel("With solutions").check();
  await expect(page.locator(".solution").first()).toContainText("Answer: 0.8889");
  await expect(page.locator(".scheme")).toHaveCount(5);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("header:visible, footer:visible, button:visible, input:visible")).toHaveCount(0);
});

test(
  "a chapter waits for its pictures, and prints them in the state that its predictions ask about",
  RELEASE,
  async ({ page, site: _ }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
    await page.goto("./#print?lesson=coins");
    await page.emulateMedia({ media: "print" });
    await expect(page.getByText("still being computed")).toBeVisible();
    await expect(page.locator("article")).toBeHidden();
    release();
    await expect(page.locator("article")).toBeVisible({ timeout: LONG_WAIT });
    await expect(page.locator(".progress")).toContainText("Finished");
    await expect(page.locator("li.later, .outcome, .solution, .toy-controls")).toHaveCount(0);
    await expect(page.locator("article")).not.toContainText("Make your prediction first");
  },
);

test("the browser's own print shows a figure that still waits for a prediction", async ({ page, site: _ }) => {
  await openLesson(page, "lesson=bayes");
  const [veil, figure] = [page.locator(".veil"), page.locator(".stage[inert] hb-toy")];
  await expect(figure).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(veil).toBeHidden();
  await expect(figure).toBeVisible();
});

test("an assignment prints one variant, before and after it is given an id", RELEASE, async ({ page, site }) => {
  const printed = new Set();
  for (const id of ["", "id: one\n", "id: two\n"]) {
    const source = WRITTEN.replace("id: proofs-1\n", id).replace("3 4 5", "11 12 13 14 15 16 17 18 19");
    await storeRecords(page, { "lesson:a.md": { version: 1, source } });
    await site.load("./#print?file=a.md");
    await whenReady(page);
    printed.add(await page.getByText("What is twice").innerText());
  }
  expect(printed.size).toBe(1);
});
