// No action loses a fit or a data set without a way back.

import { readFileSync } from "node:fs";
import { root } from "../../scripts/lib/shell.mjs";
import { playerIn } from "./player.mjs";
import { dropOn, expect, RELEASE, test } from "./support.mjs";

const file = (name, text) => ({ name, buffer: Buffer.from(text) });
const ratings = (names) =>
  `who,town,a,b,c\n${[...names].map((name, row) => `${name},${row % 3 ? "rome" : "oslo"},${1 + (row % 5)},${5 - (row % 4)},${row === 2 ? -9 : 1 + (row % 2) * 4}`).join("\n")}\n`;
const keptList = (page) => page.getByRole("region", { name: "Kept in this browser" });
const origin = (page) => page.locator(".origin");

async function fitRatings(page, site, { names = "abcdefgh", town } = {}) {
  await site.drop(file("ratings.csv", ratings(names)));
  await page.locator("#scale").selectOption("range");
  if (town) {
    await site.button("Add a filter").click();
    await page.getByLabel("Value to keep").fill(town);
  }
  await site.button("Use hierarchical features").click();
  await expect(origin(page)).toContainText("It stays in your browser");
  await site.settled();
}

test("a fit that another replaces is in the page's history, and opens as it was", async ({ page, site }) => {
  await site.open("digits?rows=30", { codes: 5 });
  await site.step(4);
  await site.kept("work:digits", { step: 4 });
  const fitted = await site.state();
  await site.reset();
  await site.step(1);
  await site.kept("work:digits", { step: 1 });
  await site.set({ codes: 3 });
  await site.step(2);
  await site.kept("work:digits", { step: 2 });

  await site.open("digits");
  await page.getByText("Earlier runs on this page (1)").click();
  await page.getByRole("link", { name: /at step 4$/ }).click();
  await expect(site.progress).toHaveText("Step 4.");
  expect(await site.state()).toBe(fitted);
  await expect(page.getByRole("link", { name: /at step 2$/ })).toBeVisible();
});

test("a kept data set opens at its fit, and takes its runs with it when it is deleted", async ({ page, site }) => {
  await page.goto("./#data");
  await fitRatings(page, site);
  await site.step(3);
  await site.kept("work:lab", { step: 3 });
  await site.load("./#data");
  await expect(keptList(page)).toContainText("Safari drops them after a week");
  await keptList(page).getByRole("link", { name: "ratings.csv" }).click();
  await expect(site.progress).toHaveText("Step 3.");

  await site.load("./#data");
  await site.button("Delete ratings.csv").click();
  await site.button("Delete for good").click();
  await expect(keptList(page)).toHaveCount(0);
  await site.open("lab");
  await expect(page.getByText(/Carry on with it|Earlier runs/)).toHaveCount(0);
});

test("files with the same cells, and filters of one file, are kept apart", RELEASE, async ({ page, site }) => {
  await page.goto("./#data");
  for (const choices of [{}, { names: "stuvwxyz" }, {}, { town: "rome" }, { town: "oslo" }])
    await fitRatings(page, site, choices);
  await site.load("./#data");
  const names = keptList(page).getByRole("link", { name: "ratings" });
  await expect(names).toHaveCount(4);
  expect((await names.allInnerTexts()).sort()).toEqual(
    ["", " (2)", " (town is oslo)", " (town is rome)"].map((end) => `ratings.csv${end}`),
  );
  const address = await keptList(page).getByRole("link", { name: "ratings.csv", exact: true }).getAttribute("href");
  await site.open(`lab?model=mixture&${address.match(/dataset=own.*/)}`);
  expect(String(await site.download("CSV", { numbers: "Hidden bits" }))).toMatch(/^"1","a",/m);
});

test(
  "a link says how its file was read, and a model file can hold its data",
  RELEASE,
  async ({ page, site, browser }) => {
    await page.goto("./#data");
    await fitRatings(page, site, { town: "rome" });
    await site.step(4);
    const [fitted, link] = [await site.state(), await site.link()];
    const [alone, withData] = [await site.download("Save model"), await site.download("Save with data")];
    const elsewhere = async (visit) => {
      const other = await browser.newPage();
      const player = playerIn(other);
      await visit(other, player);
      await expect(player.progress).toHaveText("Step 4.");
      await player.settled();
      expect(await player.state()).toBe(fitted);
      await other.close();
    };

    await elsewhere(async (other, player) => {
      await other.goto(link);
      await other.getByRole("link", { name: "Add the file, and carry on" }).click();
      await other.getByText("Drop files anywhere").waitFor();
      await dropOn(other, file("other.csv", ratings("abcdefg")));
      await player.button("Find features").click();
      await expect(other.getByRole("alert")).toContainText("does not give the cells that the link was made from");
      await dropOn(other, file("renamed.csv", ratings("abcdefgh")));
      await expect(other.locator(".verdict")).toContainText("5 rows");
      await player.button("Find features").click();
    });
    await elsewhere(async (other) => {
      await other.goto("./#lab");
      await dropOn(other, { name: "model.hiddenbits", buffer: alone });
      await expect(other.getByRole("alert")).toContainText(
        "This model was fitted to a data file that is not in this browser",
      );
      await dropOn(other, { name: "cut.zip", buffer: withData.subarray(0, 500) });
      await expect(other.getByRole("alert")).toContainText("damaged");
      await dropOn(other, { name: "model.zip", buffer: withData });
    });
  },
);

test(
  "a setting that is changed during a replay, or in a comparison, carries the fit on",
  RELEASE,
  async ({ page, site }) => {
    await site.open("features?rows=100&step=3");
    await page.locator("hb-player").evaluate(({ pair, controller }) => {
      pair.seek(12);
      controller.change("first", "g", 1.5);
    });
    await expect(page.locator(".edits")).toContainText("to 1.5 at step 12");

    await page.locator("hb-player").evaluate(({ pair, controller }) => {
      pair.seek(15);
      controller.compareWith({ features: 2 });
    });
    await expect(site.progress).toHaveText(["Step 15.", /Finished/]);

    await site.open("lab?model=hfm&dataset=zoo&features=4&versus=features:3&step=10");
    await site.rewind(6);
    const [first, second] = ["first", "second"].map((side) => page.locator(`.side.${side}`));
    const before = await site.state(undefined, "second");
    await page.locator("hb-player").evaluate((player) => player.controller.change("first", "g", 1.5));
    await expect(first.locator(".edits")).toContainText("to 1.5 at step 6");
    await expect(second.locator(".progress")).toHaveText("Step 6.");
    const link = await site.link();
    expect(await site.state(undefined, "second")).toBe(before);
    await site.load(link);
    await site.settled();
    expect(await site.state(undefined, "second")).toBe(before);
  },
);

test("a refused value leaves its control", async ({ page, site }) => {
  await site.open("digits?codes=5", { codes: 99 });
  await expect(page.getByRole("alert")).toContainText("but it is 99");
  await expect(page.locator("#codes")).toHaveValue("5");
});

test("a model with its data, a link with its reading and a history of version 1 all open", async ({
  page,
  site,
  browser,
}) => {
  const { file: table, link, history } = JSON.parse(readFileSync(`${root}/tests/fixtures/version-1/reading.json`));
  await site.open("lab");
  await site.drop(`${root}/tests/fixtures/version-1/model-and-data.zip`);
  await expect(origin(page)).toContainText("birds.csv (home is land): 4 rows of 3 columns");
  await expect(site.progress).toHaveText("Step 4.");
  await page.evaluate(async (history) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("hidden-bits"));
    await done(database.transaction("records", "readwrite").objectStore("records").put(history, "history:digits"));
  }, history);
  await site.open("digits");
  await expect(page.locator(".earlier")).toContainText("birds.csv (home is land), at step 4");

  const other = await browser.newPage();
  await other.goto(`./${link}`);
  await other.getByRole("link", { name: "Add the file, and carry on" }).click();
  await other.getByText("Drop files anywhere").waitFor();
  await dropOn(other, file("birds.csv", table));
  await playerIn(other).button("Find features").click();
  await expect(playerIn(other).progress).toHaveText("Step 4.");
  await other.close();
});
