// Measures the package beside its peers, and rewrites the tables of docs/speed.md. Arguments name
// some of the tables, or single races, which are only printed.

import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { init } from "hidden-bits";
import { median } from "../lib/median.mjs";
import { patch } from "../lib/patch.mjs";
import { fail } from "../lib/shell.mjs";
import { measureAborts } from "./aborts.mjs";
import { measureCores } from "./cores.mjs";
import { measurePage } from "./page.mjs";
import { startPeers } from "./python.mjs";
import { races } from "./races.mjs";
import { longRuns, measure, sizes } from "./sizes.mjs";

const PAGE = new URL("../../docs/speed.md", import.meta.url);
const HEATS = 7;

const brief = (value) => String(Number(value.toPrecision(value < 10 ? 2 : 3)));
const duration = (seconds) => (seconds < 1 ? `${brief(1000 * seconds)} ms` : `${brief(seconds)} s`);

function line(cells) {
  const text = `| ${cells.join(" | ")} |`;
  console.log(text);
  return text;
}

const heading = (...names) => [line(names), line(names.map(() => "---"))];

/** The two take turns, after one turn each to warm up, so that a busy moment slows both. */
async function race({ work, peer: name, target, quality, prepare }, peers) {
  const { ours, peer } = await prepare(peers);
  const heats = [];
  for (let heat = 0; heat <= HEATS; heat++) heats.push([await ours(), await peer()]);
  const ratio = median(heats.slice(1).map(([ours, peer]) => peer.seconds / ours.seconds));
  const side = (at) =>
    `${duration(median(heats.slice(1).map((heat) => heat[at].seconds)))}, ${quality(heats.at(-1)[at].quality)}`;
  const verdict = target ? `${target}×, ${ratio >= target ? "met" : "**missed**"}` : "none";
  return line([work, name, side(0), side(1), `**${brief(ratio)}×**`, verdict]);
}

async function racesTable(names) {
  const peers = startPeers();
  const versions = Object.entries(await peers.job("versions")()).map((pair) => pair.join(" "));
  const lines = heading("Work", "Peer", "Ours", "Theirs", "Ratio", "Target");
  for (const name of names) lines.push(await race(races[name], peers));
  peers.stop();
  return [...lines, "", `${cpus()[0].model.trim()}; Node ${process.versions.node}; ${versions.join(", ")}.`];
}

const cost = ({ seconds, steps, megabytes }) =>
  `${duration(seconds)}, ${steps.toLocaleString("en")} steps, ${brief(megabytes)} MB`;

function sizesTable() {
  const row = ([name, { work }]) => {
    const [small, large] = [6000, 60_000].map((rows) => measure(name, rows));
    const growth = [large.seconds / large.steps / (small.seconds / small.steps), large.megabytes / small.megabytes];
    return line([work, cost(small), cost(large), ...growth.map((ratio) => `${brief(ratio)}×`)]);
  };
  return [
    ...heading("Fit to reduced MNIST", "6,000 rows", "60,000 rows", "Time a step", "Memory"),
    ...Object.entries(sizes).map(row),
  ];
}

const longTable = () => [
  ...heading("Fit to 60,000 images", "Cost"),
  ...Object.entries(longRuns).map(([name, { work }]) => line([work, cost(measure(name, 60_000))])),
];

const tables = {
  races: () => racesTable(Object.keys(races)),
  page: async () => [...heading("On the page", "Measured"), ...(await measurePage()).map(line)],
  aborts: async () => [
    ...heading("On Fashion-MNIST, 60,000 × 784", "Making it blocks for", "Longest wait for an abort"),
    ...(await measureAborts()).map(line),
  ],
  cores: async () => [
    ...heading("Cores in use", "The Handwriting page at full size", "Time, against the first"),
    ...(await measureCores()).map(line),
  ],
  sizes: sizesTable,
  long: longTable,
};

function rewrite(name, lines) {
  const [start, end] = [`<!-- ${name} -->`, "<!-- end -->"];
  const table = new RegExp(`${start}[^]*?${end}`);
  writeFileSync(PAGE, patch(readFileSync(PAGE, "utf8"), table, [start, ...lines, end].join("\n"), PAGE));
}

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(tables);
const known = [...Object.keys(tables), ...Object.keys(races)];
const unknown = asked.find((name) => !known.includes(name));
if (unknown) fail(`There is no benchmark "${unknown}". Choose from ${known.join(", ")}.`);

await init();
const single = asked.filter((name) => name in races);
if (single.length > 0) await racesTable(single);
for (const name of asked.filter((name) => name in tables)) rewrite(name, await tables[name]());
