import { expect, QUICK_DIGITS, test } from "./support.mjs";

test("an invalid setting is named with its range, and the run is kept", async ({ page, site }) => {
  await site.open("digits");
  await site.step(1);
  await site.set({ codes: 99 });
  await expect(page.getByRole("alert")).toContainText("Codes must be a whole number from 1 to 64, but it is 99.");
  await expect(site.progress).toHaveText("Step 1.");
  await site.set({ codes: 5 });
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(site.panel("Codes").getByRole("img")).toHaveAttribute("aria-label", "5 codes");
});

/** Each runs in the worker, and takes effect at its next request. Every snapshot calls Object.fromEntries. */
const FAULTS = {
  "an uncaught error": () =>
    addEventListener("message", () => {
      throw new Error("out of luck");
    }),
  "a trap in the core": () => {
    Object.fromEntries = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  },
  "an endless loop": () => {
    Object.fromEntries = () => {
      for (;;);
    };
  },
};

/** The page ends a worker that fails, so a fault is planted only once the last request, a save, has been answered. */
async function openWithFault(page, site, fault) {
  await site.open(`${QUICK_DIGITS}&codes=9&step=5`);
  await site.kept("work:digits", { step: 5 });
  await site.settled();
  await page.workers().at(-1).evaluate(FAULTS[fault]);
}

async function expectRestartToFinish(page, site) {
  await site.button("Restart").click();
  await site.finish();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(site.panel("Codes").getByRole("img")).toHaveAttribute("aria-label", "9 codes");
}

for (const fault of ["an uncaught error", "a trap in the core"]) {
  test(`a worker that dies of ${fault} gives a message and a restart`, async ({ page, site }) => {
    await openWithFault(page, site, fault);
    await site.button("Play").click();
    await expect(page.getByRole("alert")).toContainText("The background worker stopped");
    await expectRestartToFinish(page, site);
    site.faults.splice(0, Number.POSITIVE_INFINITY, ...site.faults.filter((fault) => fault !== "out of luck"));
  });
}

test("a hung worker is reported after twenty seconds, and a restart replaces it", async ({ page, site }) => {
  await page.clock.install();
  await openWithFault(page, site, "an endless loop");
  await site.stopTime();
  await site.button("Step").click();
  await page.clock.runFor(19_000);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.clock.runFor(1000);
  await expect(page.getByRole("alert")).toContainText("has not answered");
  await page.clock.resume();
  await expectRestartToFinish(page, site);
});

test("a failed download says so, and can be retried", async ({ page, context, site }) => {
  await context.route("**/*.bits", (route) => route.fulfill({ status: 404, body: "Not found" }));
  await page.goto("./#handwriting?rows=100&features=2");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await context.unrouteAll({ behavior: "wait" });
  await site.button("Restart").click();
  await expect(site.progress).toContainText("Finished");
  await expect(site.panel("Data")).toContainText("12 of 100 rows");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
