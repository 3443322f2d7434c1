// Fits the parameters that the site ships in place of data that it may not redistribute.
import { writeFileSync } from "node:fs";
import { Hfm, init } from "hidden-bits";
import { bigFive, bigFiveOptions, cancer, hasRealData, TRAIT_OF_QUESTION, TRAITS } from "./lib/datasets.mjs";
import { fail } from "./lib/shell.mjs";

async function ship(name, data, features, extras) {
  const hfm = new Hfm(data, { features, backend: "cpu" });
  await hfm.fit();
  const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(3)));
  const [bias, weights] = [hfm.bias(), hfm.weights()].map(rounded);
  const fitted = { rows: data.rows, g: hfm.settings.g, names: data.columnNames, ...extras, bias, weights };
  writeFileSync(new URL(`../www/data/${name}.json`, import.meta.url), `${JSON.stringify(fitted)}\n`);
}

if (!hasRealData) fail("Set HIDDEN_BITS_DATA to the folder of real files that docs/data.md describes.");
await init();
const blocks = { names: Object.values(TRAITS), ofColumn: TRAIT_OF_QUESTION };
await ship("big-five", bigFive("US"), 5, { parse: bigFiveOptions("US"), blocks });
await ship("cancer", cancer(), 8, { parse: {} });
