import { expect, test } from "./support.mjs";

test("an invalid setting is named with its range, and the run is kept", async ({ page, site }) => {
  await site.open("digits");
  await site.button("Step").click();
  await site.set({ codes: 99 });
  await expect(page.getByRole("alert")).toContainText("Codes must be a whole number from 1 to 64, but it is 99.");
  await expect(site.progress).toHaveText("Step 1.");
  await site.set({ codes: 5 });
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(site.panel("Codes").getByRole("img")).toHaveAttribute("aria-label", "5 codes");
});

const CRASHES = {
  "an uncaught error": () =>
    setTimeout(() => {
      throw new Error("out of luck");
    }),
  "a trap in the core": () => {
    Object.fromEntries = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  },
};

for (const [cause, crash] of Object.entries(CRASHES)) {
  test(`a worker that dies of ${cause} gives a message and a restart`, async ({ page, site }) => {
    await site.open("digits", { codes: 9 });
    await site.button("Play").click();
    await page.workers()[0].evaluate(crash);
    await expect(page.getByRole("alert")).toContainText("The background worker stopped");
    await site.button("Restart").click();
    await site.finish();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(site.panel("Codes").getByRole("img")).toHaveAttribute("aria-label", "9 codes");
    site.faults.splice(0, Number.POSITIVE_INFINITY, ...site.faults.filter((fault) => fault !== "out of luck"));
  });
}

test("a hung worker is reported, and a restart replaces it", async ({ page, site }) => {
  await site.open("digits");
  await page.workers()[0].evaluate(() =>
    setTimeout(() => {
      for (;;);
    }, 50),
  );
  await page.waitForTimeout(200);
  await site.button("Step").click();
  await expect(page.getByRole("alert")).toContainText("has not answered", { timeout: 60_000 });
  await site.button("Restart").click();
  await site.finish();
});

test("a failed download says so, and can be retried", async ({ page, context, site }) => {
  await context.route("**/*.bits", (route) => route.fulfill({ status: 404, body: "Not found" }));
  await page.goto("./#handwriting");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await context.unrouteAll();
  await site.button("Restart").click();
  await expect(site.progress).toHaveText(/Step [1-9]/);
});
