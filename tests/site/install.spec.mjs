// The package and the crate, installed outside the checkout as their users would.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { outputIn, root } from "../../scripts/lib/shell.mjs";
import { expect, RELEASE, test } from "./support.mjs";
import { LONG_WAIT } from "./waits.mjs";

const [, example] = readFileSync(join(root, "README.md"), "utf8").match(/```js\s([^`]*)```/);
/** Sharing this spares building every dependency again. */
const CARGO_TARGET_DIR = process.env.CARGO_TARGET_DIR ?? join(root, "target");

const run = (cwd, program, args, env = {}) =>
  outputIn(cwd, program, args, { FORCE_COLOR: "0", CARGO_TARGET_DIR, ...env });

// These compile Rust, and would only wait for each other's lock on the target folder.
test.describe.configure({ mode: "default", timeout: 900_000 });

let outside;
let repository;

function folder(name, files) {
  const path = join(outside, name);
  mkdirSync(join(path, "src"), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(path, file), text);
  return path;
}

// A repository of the working tree, so that the tests see what has not been committed yet.
test.beforeAll(() => {
  outside = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  const copy = join(outside, "repository");
  const files = run(root, "git", ["ls-files", "--cached", "--others", "--exclude-standard"]).trim().split("\n");
  expect(files.filter((file) => file.endsWith(".wasm"))).toEqual([]);
  for (const file of files.filter((file) => existsSync(join(root, file)))) cpSync(join(root, file), join(copy, file));
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "--message", "A copy"]]) run(copy, "git", args);
  repository = pathToFileURL(copy).href;
});

test.afterAll(() => rmSync(outside, { recursive: true, force: true }));

const installs = {
  "the tarball"(app) {
    // npm 12 gives an object by the package's name, where earlier ones give a list.
    const [{ filename }] = Object.values(
      JSON.parse(run(root, "npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", outside])),
    );
    // Any use of Rust would fail.
    run(app, "npm", ["install", "--offline", join(outside, filename)], { RUSTC: "none", RUSTFLAGS: "--none" });
  },
  "a git URL": (app) => run(app, "npm", ["install", `git+${repository}`], { npm_config_allow_git: "all" }),
};

for (const [name, install] of Object.entries(installs)) {
  test(`${name} runs the README's example in Node and in a Vite app, with types`, RELEASE, async ({ page, site }) => {
    const app = folder(name.replaceAll(" ", "-"), {
      "package.json": '{ "type": "module" }',
      "main.js": example,
      "typed.ts": `${example}\n// @ts-expect-error\nnew Hamming(noisy, { kind: "maximal" });`,
      "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    });
    install(app);

    const printed = run(app, process.execPath, ["main.js"]);
    expect(Number.parseFloat(printed)).toBeLessThan(0.005);
    expect(printed).toContain("phase: 'grow'");
    for (const module of ["nodenext", "preserve"])
      run(app, "tsc", ["typed.ts", "--strict", "--noEmit", "--target", "es2022", "--module", module]);

    const config = { root: app, logLevel: "error", configFile: false };
    await build(config);
    for (const server of [await preview(config), await (await createServer(config)).listen()]) {
      const [address] = server.resolvedUrls.local;
      site.origins.push(address);
      const last = printed.trim().split("\n").at(-1);
      const ended = page.waitForEvent("console", {
        predicate: (message) => message.text() === last,
        timeout: LONG_WAIT,
      });
      await page.goto(address);
      await ended;
      await page.goto("about:blank");
      await server.close();
    }
  });
}

test("the crate is a git dependency, and its example runs there", RELEASE, () => {
  const app = folder("crate", {
    "Cargo.toml": `[package]\nname = "app"\nedition = "2024"\n[dependencies]\nhidden-bits = { git = "${repository}" }\n`,
    "src/main.rs": readFileSync(join(root, "crate/examples/denoise.rs")),
    // The same versions, which are built already.
    "Cargo.lock": readFileSync(join(root, "Cargo.lock")),
  });
  const [before, after] = run(app, "cargo", ["run", "--quiet"])
    .match(/[\d.]+(?=%)/g)
    .map(Number);
  expect([Math.round(before), after < 0.5]).toEqual([20, true]);
});
