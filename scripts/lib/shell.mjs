// Running programs from the project's root, with the project's own tools first on the path.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cache = resolve(process.env.HIDDEN_BITS_CACHE ?? join(homedir(), ".cache", "hidden-bits"));
const windows = process.platform === "win32";

process.env.PATH = [
  join(root, "node_modules", ".bin"),
  join(cache, "toolchain", ...(windows ? ["Library", "bin"] : ["bin"])),
  process.env.PATH,
  join(homedir(), ".cargo", "bin"),
].join(delimiter);

export const executable = (name) => (windows ? `${name}.exe` : name);

/** The path of the first of these programs that is installed. */
export function find(...names) {
  const files = names.flatMap((name) => (windows ? [`${name}.exe`, `${name}.cmd`] : [name]));
  return files.flatMap((file) => process.env.PATH.split(delimiter).map((dir) => join(dir, file))).find(existsSync);
}

/** `starter` is spawn or spawnSync. */
function start(starter, program, args, { env, ...rest }) {
  const options = { cwd: root, env: { ...process.env, ...env }, ...rest };
  // On Windows, npm's programs are batch files, which only a shell can start.
  if (!find(program)?.endsWith(".cmd")) return starter(program, args, options);
  return starter([program, ...args.map((arg) => `"${arg.replaceAll('"', '""')}"`)].join(" "), {
    shell: true,
    ...options,
  });
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, ...args) {
  const result = start(spawnSync, program, args, { encoding: "utf8", maxBuffer: 2 ** 27 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** What a program prints when it is run in some folder. If it fails, this throws. */
export function outputIn(cwd, program, args, env) {
  const { status, stdout, stderr, error } = start(spawnSync, program, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(" ")} failed.\n${stdout}${stderr}`);
  return stdout;
}

export function attempt(program, args, env) {
  console.log(`\n$ ${program} ${args.join(" ")}`);
  return start(spawnSync, program, args, { stdio: "inherit", env }).status === 0;
}

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export function run(program, args, env) {
  if (!attempt(program, args, env)) fail(`${program} failed. Its output is above.`);
}

/** When one program fails, those that were running beside it are stopped. */
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** Runs a program while others run too. Its output is returned, and is shown only if it fails. */
export async function runQuietly(program, args, env) {
  const child = start(spawn, program, args, { stdio: ["ignore", "pipe", "pipe"], env });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  running.add(child);
  const [status] = await once(child, "close").catch((error) => fail(`${program} did not start: ${error.message}`));
  running.delete(child);
  const printed = Buffer.concat(chunks).toString();
  if (status === 0) return printed;
  // A pipe takes a long text in pieces, and exiting early would cut it short.
  await new Promise((written) => process.stderr.write(`\n$ ${program} ${args.join(" ")}\n${printed}`, written));
  fail(`${program} failed. Its output is above.`);
}

/** Says what is being done, after the minutes and seconds since the command began. */
export function announce(message) {
  const seconds = Math.floor(process.uptime());
  console.log(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}  ${message}`);
}
