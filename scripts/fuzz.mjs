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
  const path = join(root, "crate", folder);
  return readdirSync(path)
    .filter((name) => name.endsWith(extension))
    .map((name) => readFileSync(join(path, name)));
}

const tables = [
  'Title\nid,a,b\n"ann, b",1,-1\nbob,NA,1\n',
  "a;b\r\n1;0,5;y\r\n2;1,000;n\r\n",
  "# graph\nsource target w\n1 2 3\n2 3 0\n",
  "\0\0\x08\x03\0\0\0\x01\0\0\0\x02\0\0\0\x02abcd",
  "@relation r\n@attribute a {no,'y es'}\n@attribute b real\n@attribute c {t}\n@data\nno,1,?\n{0 'y es',2 t},{2}\n",
  "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 1\n2 1 .5\n",
  "%%MatrixMarket matrix array integer skew-symmetric\n2 2\n0\n",
  "StartDate,Q1,Q2\nStart Date,Why?,How?\nImportId,ImportId,ImportId\nx,Agree,50%\ny,Disagree,T\n",
  "RespondentID,a,b,\n,Response,Sea,Lake\n7,Yes,Sea,\n8,No,,Lake\nTotal,1,1,2\n",
  "TID,Item 1,Item 2\n1,milk,jam\n2,jam\n",
  "a,b\n\"['x', 'y']\",0110\nx (y;z),1?00\n",
  "\x1fa\x1fb\n1\x1f2\n-9\x1f1\n",
].map((text) => Buffer.from(text));
const files = [
  ...tables,
  gzipSync(tables[0]),
  Buffer.from(`\ufeff${tables[1]}`, "utf16le"),
  ...fixtures("files/tests/fixtures/numpy", ".npy"),
];
const SEEDS = {
  // The first three bytes choose the options.
  parse: files.flatMap((file) => [0, 1].map((options) => Buffer.concat([Buffer.from([0, options, 0]), file]))),
  load: fixtures("tests/fixtures/format-1", ".bin"),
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
