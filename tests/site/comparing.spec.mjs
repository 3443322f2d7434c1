// Choosing a model, one score for two runs, and fits that train to a plateau.
import { Assessment, Comparison, Hfm, init, load, pairedDifference } from "hidden-bits";
import { images, table } from "../../scripts/lib/datasets.mjs";
import { expect, RELEASE, test } from "./support.mjs";
import { LONG_WAIT } from "./waits.mjs";

await init();

test("Which model? gives the package's own result from several workers, and opens the winner", async ({
  page,
  site,
}) => {
  await site.load("./#which?dataset=zoo&rows=24");
  const wanted = await new Comparison(table("zoo").slice(0, 24)).fit();
  await expect(site.button("Open the winner")).toBeVisible({ timeout: LONG_WAIT });
  const found = await page.locator("hb-player").evaluate(({ runner }) => runner.study.figures[0].report);
  expect(found).toEqual(wanted);
  await expect(page.locator(".ranking tbody tr")).toHaveCount(8);
  await expect.poll(() => page.workers().length).toBe(1);
  await site.button("Open the winner").click();
  await expect(page.locator("#model")).toHaveValue(wanted.best.model);
  await site.finish();
  expect(
    await page.locator("hb-player").evaluate(({ runner: { snapshot } }) => [snapshot.rows, snapshot.features.rows]),
  ).toEqual([24, wanted.best.size]);
});

test("Choose the size names the seven bars, from a run that has too many codes", async ({ page, site }) => {
  await site.open("lab?dataset=bars&rows=150&noise=0.05&codes=11&upperCodes=&step=1");
  await site.button("Choose the size").click();
  await site.button("Open the winner").click({ timeout: LONG_WAIT });
  await expect(page.locator("#codes")).toHaveValue("7");
  await expect(page).toHaveURL(/noise=0.05.*patience=30/);
});

test("Compare keeps the fit, gives both sides one score, and lets either be inspected and saved", async ({
  page,
  site,
}) => {
  await site.open("lab?model=hfm&dataset=mnist-12&rows=60&features=12&backend=cpu");
  await site.finish();
  const alone = await site.state();
  await site.button("Compare").click();
  await site.settled();
  await site.set({ "versus-features": 3 });
  await expect(site.progress).toHaveText([/Finished/, /Finished/], { timeout: LONG_WAIT });
  expect(await site.state()).toBe(alone);

  const [data, heldOut] = [images("mnist-12-train", 60).data, images("mnist-12-test").data];
  const scores = [];
  for (const features of [12, 3]) {
    const model = new Hfm(data, { features });
    await model.fit();
    const assessment = new Assessment(model, { heldOut, rows: 1000 });
    await assessment.fit();
    scores.push(assessment.scores());
  }
  const { mean, standardError } = pairedDifference(...scores);
  const result = site.panel("A against B");
  await expect(result).toContainText("Features (12 against 3)");
  await expect(result).toContainText(`B guesses better, by ${(-mean).toFixed(4)} ± ${standardError.toFixed(4)}`, {
    timeout: LONG_WAIT,
  });

  await site.button("Inspect").click();
  await expect(site.panel("Inspector").locator(".total")).toContainText(["13 terms", "4 terms"]);
  await site.button("Save").click();
  await site.button("B").click();
  expect(load(await site.download("Save model"), data).settings.features).toBe(3);
  await site.button("Compare").click();
  await site.settled();
  expect(await site.state()).toBe(alone);
  await expect(page).not.toHaveURL(/versus/);
});

test(
  "an RBM trains to a plateau, and one that a link stops early is not called finished",
  RELEASE,
  async ({ page, site }) => {
    const run = "model=rbm&dataset=house-votes&rows=300&features=6";
    await site.open(`lab?v=1&${run}`);
    await site.finish();
    await expect(site.progress).toHaveText(/^Stopped after 360 steps, while still improving/);
    const stopped = await site.figure("Training marginal");

    await site.open(`lab?${run}`);
    await site.finish();
    await expect(site.progress).toContainText("Finished");
    const [finished, state] = [await site.figure("Training marginal"), await site.state()];
    expect(finished).toBeGreaterThan(stopped + 1);
    const longer = load(await site.download("Save model"), table("house-votes").slice(0, 300));
    await longer.update({ epochs: 2 * longer.settings.epochs });
    await longer.fit();
    expect((await longer.likelihood()).marginal - finished).toBeLessThan(0.05 * (finished - stopped));

    await site.load(await site.link());
    await site.settled();
    expect(await site.state()).toBe(state);
    await site.set({ exactLimit: 2, annealingSteps: 10 });
    await expect(page.locator(".likelihood")).toContainText("unreliable");
  },
);

test("a searched likelihood says how tight it is", async ({ site }) => {
  await site.open("lab?model=hfm&dataset=mnist-12&rows=100&features=6&exactLimit=3&beam=1&backend=cpu");
  await site.finish();
  await expect(site.panel("Log-likelihood")).toContainText(
    /trying every state on 100 rows, the search finds the best state for \d+%/,
  );
});
