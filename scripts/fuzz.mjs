// Runs libFuzzer over the file readers and over `load`: npm run fuzz -- [seconds] [targets]
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { cache, output, root, run } from "./lib/shell.mjs";
import { ensureRust } from "./lib/toolchain.mjs";

const COVERAGE = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"];
const FLAGS = [
  "-Cpasses=sancov-module",
  ...COVERAGE.map((flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`),
  "--cfg=fuzzing",
];

function fixtures(folder, extension) {
  const path = join(root, "crate/tests/fixtures", folder);
  return readdirSync(path)
    .filter((name) => name.endsWith(extension))
    .map((name) => readFileSync(join(path, name)));
}

const tables = [
  'Title\nid,a,b\n"ann, b",1,-1\nbob,NA,1\n',
  "a;b\r\n1;0,5;y\r\n2;1,000;n\r\n",
  "# graph\nsource target w\n1 2 3\n2 3 0\n",
  "\0\0\x08\x03\0\0\0\x01\0\0\0\x02\0\0\0\x02abcd",
].map((text) => Buffer.from(text));
const files = [
  ...tables,
  gzipSync(tables[0]),
  Buffer.from(`\ufeff${tables[1]}`, "utf16le"),
  ...fixtures("numpy", ".npy"),
];
const SEEDS = {
  // The first two bytes choose the options.
  parse: files.flatMap((file) => [0, 1].map((options) => Buffer.concat([Buffer.from([0, options]), file]))),
  load: fixtures("format-1", ".bin"),
};

const [seconds = "120", ...targets] = process.argv.slice(2);
ensureRust();
const [host, home] = [output("rustc", "--print", "host-tuple"), join(cache, "fuzz")];
const build = ["--package", "hidden-bits-fuzz", "--features", "libfuzzer-sys/link_libfuzzer"];
run("cargo", ["build", ...build, "--target", host, "--target-dir", home], { RUSTFLAGS: FLAGS.join(" ") });
for (const target of targets.length > 0 ? targets : Object.keys(SEEDS)) {
  const corpus = join(home, `corpus-${target}`);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of SEEDS[target].entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const limits = [`-max_total_time=${seconds}`, "-timeout=20", `-artifact_prefix=${home}/`];
  run(join(home, host, "debug", target), [corpus, ...limits, "-verbosity=0", "-print_final_stats=1"]);
}
