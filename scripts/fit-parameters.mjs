// Fits the parameters that the site ships in place of data that it may not redistribute.
// `npm run fit-parameters -- cancer` fits only those named.
// Stored models depend on the rows that are simulated from these. If a file changes, keep the old one under its data
// set's name in www/src/protocol/catalogue.ts, and give the new one a new name.
import { writeFileSync } from "node:fs";
import { Hamming, Hfm, init } from "hidden-bits";
import { bigFive, bigFiveOptions, cancer, hasRealData, TRAIT_OF_QUESTION, TRAITS } from "./lib/datasets.mjs";
import { fail } from "./lib/shell.mjs";

async function hfmOf(data, features) {
  const hfm = new Hfm(data, { features, backend: "cpu" });
  await hfm.fit();
  const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(3)));
  return { g: hfm.settings.g, bias: rounded(hfm.bias()), weights: rounded(hfm.weights()) };
}

/** The last sample of a minimal machine. Its empty codes are left out, and the most used come first. */
async function codesOf(data, count) {
  const machine = new Hamming(data, { codes: count, noise: "per-column" });
  await machine.fit();
  const [entries, rates, { background, hit }] = [machine.codes(), machine.rates(), machine.noiseRates()];
  const codes = Array.from(rates, (rate, l) => ({
    rate,
    code: [...entries.subarray(l * data.columns, (l + 1) * data.columns)],
  }))
    .filter(({ code }) => code.includes(1))
    .sort((a, b) => b.rate - a.rate);
  const rounded = (values) => Array.from(values, (value) => Number(value.toPrecision(3)));
  return {
    codes: codes.flatMap(({ code }) => code),
    rates: rounded(codes.map(({ rate }) => rate)),
    background: rounded(background),
    hit: rounded(hit),
  };
}

function ship(name, data, extras, parameters) {
  const fitted = { rows: data.rows, names: data.columnNames, ...extras, ...parameters };
  writeFileSync(new URL(`../www/data/${name}.json`, import.meta.url), `${JSON.stringify(fitted)}\n`);
}

if (!hasRealData) fail("Set HIDDEN_BITS_DATA to the folder of real files that docs/data.md describes.");
await init();
const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["big-five", "cancer"];
if (wanted.includes("big-five")) {
  const [data, blocks] = [bigFive("US"), { names: Object.values(TRAITS), ofColumn: TRAIT_OF_QUESTION }];
  ship("big-five", data, { parse: bigFiveOptions("US"), blocks }, await hfmOf(data, 5));
}
if (wanted.includes("cancer")) {
  const data = cancer();
  ship("cancer", data, { parse: {} }, await codesOf(data, 12));
}
