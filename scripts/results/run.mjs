// Runs the experiments, two at a time, and writes docs/results.md.
// With names as arguments, it runs only those and takes the others from the last run.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { init } from "hidden-bits";
import { cache, fail, root } from "../lib/shell.mjs";
import { sum } from "./support.mjs";

/** In the page's order. */
const EXPERIMENTS = [
  "prior",
  "coupling",
  "handwriting",
  "stability",
  "personality",
  "fashion",
  "transfer",
  "calculator",
  "layers",
  "applications",
  "sampling",
  "guessing",
];
const LONGEST_FIRST = ["stability", "guessing", "handwriting", "coupling", "fashion"];
const folder = join(cache, "results");
const fileOf = (name) => join(folder, `${name}.json`);

async function runHere(name) {
  await init();
  const section = await (await import(`./${name}.mjs`)).default();
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  writeFileSync(fileOf(name), JSON.stringify({ ...section, minutes: (userCPUTime + systemCPUTime) / 6e7 }));
}

const table = ([header, ...rows]) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function render({ title, method, findings, tables = [] }) {
  const rows = findings.map(({ source, claim, measured, verdict }) => [source, claim, measured, verdict]);
  const claims = rows.length > 0 ? [table([["Source", "Claim", "Measured", "Verdict"], ...rows])] : [];
  return [`## ${title}`, method, ...claims, ...tables.map(table)].join("\n\n");
}

async function runAll(names) {
  const unknown = names.find((name) => !EXPERIMENTS.includes(name));
  if (unknown) fail(`There is no experiment called ${unknown}. Use any of: ${EXPERIMENTS.join(", ")}.`);
  mkdirSync(folder, { recursive: true });
  const queue = [...new Set([...LONGEST_FIRST.filter((name) => names.includes(name)), ...names])];
  const work = async () => {
    for (let name = queue.shift(); name; name = queue.shift()) {
      console.log(`Running ${name}.`);
      await promisify(execFile)(process.execPath, [fileURLToPath(import.meta.url), "--here", name]);
    }
  };
  await Promise.all([work(), work()]);

  const sections = EXPERIMENTS.map((name) => JSON.parse(readFileSync(fileOf(name), "utf8")));
  const introduction = `# Results

This page sets each claim of the two sources beside what Hidden Bits measures. A row marked "Ours" answers a question
that the sources do not ask. \`npm run results\` writes this page, verdicts included,
from the experiments in \`scripts/results/\`. Where a claim is made in words, the threshold for agreeing is ours, and a
scaled-down run may account for a difference. Every run is seeded and on the CPU. Likelihoods are in nats per row. The
experiments took ${Math.ceil(sum(sections.map(({ minutes }) => minutes)))} core-minutes, two at a time, on ${cpus()[0].model.trim()} under Node ${process.versions.node}.`;
  writeFileSync(join(root, "docs/results.md"), `${[introduction, ...sections.map(render)].join("\n\n")}\n`);
}

const names = process.argv.slice(2);
await (names[0] === "--here" ? runHere(names[1]) : runAll(names.length > 0 ? names : EXPERIMENTS));
