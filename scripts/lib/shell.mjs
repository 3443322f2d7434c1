// Running programs from the project's root, with the project's own tools first on the path.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cache = process.env.HIDDEN_BITS_CACHE ?? join(homedir(), ".cache", "hidden-bits");
const windows = process.platform === "win32";

process.env.PATH = [
  join(root, "node_modules", ".bin"),
  join(cache, "tools", "bin"),
  join(cache, "toolchain", ...(windows ? ["Library", "bin"] : ["bin"])),
  process.env.PATH,
  join(homedir(), ".cargo", "bin"),
].join(delimiter);

/** The path of the first of these programs that is installed. */
export function find(...names) {
  const files = names.flatMap((name) => (windows ? [`${name}.exe`, `${name}.cmd`] : [name]));
  return files.flatMap((file) => process.env.PATH.split(delimiter).map((dir) => join(dir, file))).find(existsSync);
}

function spawn(program, args, options) {
  // On Windows, npm's programs are batch files, which only a shell can start.
  if (!find(program)?.endsWith(".cmd")) return spawnSync(program, args, { cwd: root, ...options });
  return spawnSync([program, ...args.map((arg) => `"${arg}"`)].join(" "), { cwd: root, shell: true, ...options });
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, ...args) {
  const result = spawn(program, args, { encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function attempt(program, args, env = {}) {
  console.log(`\n$ ${program} ${args.join(" ")}`);
  return spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export function run(program, args, env) {
  if (!attempt(program, args, env)) fail(`${program} failed. Its output is above.`);
}
