// Measures the time and memory of reading ever larger files, each in a process of its own,
// and rewrites that table in docs/files.md.
import { mkdtempSync, openAsBlob, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { DataFile, init } from "hidden-bits";
import { heading, line, rewriteTable } from "./lib/measured-table.mjs";
import { ANSWERS, RELEASE_ROWS, writeQuestionnaire } from "./lib/questionnaire.mjs";
import { output } from "./lib/shell.mjs";

async function measure(path) {
  await init();
  const start = performance.now();
  const { rows } = await (await DataFile.open(await openAsBlob(path))).read(ANSWERS);
  return { rows, seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 };
}

function report() {
  const folder = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  const lines = heading("Rows", "File", "Time", "Time a row", "Peak memory");
  for (const size of [60_000, 200_000, 600_000, RELEASE_ROWS]) {
    const path = join(folder, "answers.tsv");
    writeQuestionnaire(path, size);
    const { rows, seconds, megabytes } = JSON.parse(output("node", process.argv[1], path));
    const cells = [
      rows.toLocaleString("en"),
      `${(statSync(path).size / 1e6).toFixed(0)} MB`,
      `${seconds.toFixed(1)} s`,
      `${((1e6 * seconds) / rows).toFixed(1)} µs`,
      `${megabytes.toFixed(0)} MB`,
    ];
    lines.push(line(cells));
  }
  rmSync(folder, { recursive: true });
  rewriteTable("files.md", "scaling", [...lines, "", `${cpus()[0].model.trim()}; Node ${process.versions.node}.`]);
}

if (process.argv[2]) console.log(JSON.stringify(await measure(process.argv[2])));
else report();
