// Installs the Python peers outside the checkout, and runs them on one thread.
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { toNpy } from "hidden-bits";
import { cache, fail, find, root, run } from "../lib/shell.mjs";

const ONE_THREAD = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"];

function install() {
  const home = join(cache, "peers");
  const python = join(home, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python))
    run(find("python3", "python") ?? fail("The benchmarks need Python 3."), ["-m", "venv", home]);
  run(python, ["-m", "pip", "install", "--quiet", "numpy", "scipy", "scikit-learn", "lap"]);
  return python;
}

export function startPeers() {
  const env = { ...process.env, ...Object.fromEntries(ONE_THREAD.map((name) => [name, "1"])) };
  const child = spawn(install(), ["-B", join(root, "scripts/bench/peers.py")], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const folder = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  let written = 0;
  return {
    /** A function that runs a job on some arrays, each given as its values and its shape. */
    job(name, ...arrays) {
      const paths = arrays.map(([values, ...shape]) => {
        const path = join(folder, `${written++}.npy`);
        writeFileSync(path, toNpy(values, shape));
        return path;
      });
      return async () => {
        child.stdin.write(`${JSON.stringify([name, ...paths])}\n`);
        return JSON.parse((await answers.next()).value ?? fail("A Python peer failed. Its output is above."));
      };
    },
    stop() {
      child.stdin.end();
      rmSync(folder, { recursive: true });
    },
  };
}
