// The Lab's noise rates for each column.
import { readFileSync } from "node:fs";
import { Dataset, init, load } from "hidden-bits";
import { expect, test } from "./support.mjs";

test("choosing a table gives each column two rates, which the Lab shows, saves and links to", async ({
  page,
  site,
}) => {
  await site.open("lab?dataset=bars&rows=20&codes=3&upperCodes=&patience=3&burnIn=5&samples=10");
  await expect(site.panel("Noise rates")).toHaveCount(0);
  await site.set({ dataset: "zoo" });
  await site.finish();
  expect(await site.link()).toContain("noiseModel=per-column");

  await init();
  const zoo = Dataset.parse(readFileSync(new URL("../../www/data/zoo.csv.gz", import.meta.url)));
  const { background, hit } = load(await site.download("Save model"), zoo).meanNoiseRates();
  const lines = await site
    .panel("Noise rates")
    .locator(".feature li")
    .evaluateAll((lines) =>
      lines.map((line) => [line.firstElementChild.textContent, line.lastElementChild.textContent]),
    );
  expect(lines.length).toBeGreaterThan(5);
  for (const [name, shown] of lines) {
    const column = zoo.columnNames.indexOf(name);
    expect(shown).toBe(`${background[column].toFixed(3)} → ${hit[column].toFixed(3)}`);
  }
  const [, first] = String(await site.download("CSV", { numbers: "Noise rates" })).split("\n");
  expect(first.split(",")[0]).toBe('"background"');
  expect(Number(first.split(",")[1])).toBeCloseTo(background[0], 5);

  await site.set({ kind: "sparse" });
  await expect(site.panel("Noise rates")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
