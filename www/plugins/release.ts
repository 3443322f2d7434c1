// Names the release for the methods paragraph: the package's version and, in a git checkout, the commit.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const commit = spawnSync("git", ["rev-parse", "--short", "HEAD"], {
  cwd: import.meta.dirname,
  encoding: "utf8",
}).stdout?.trim();

export const release: Plugin = {
  name: "release",
  config: () => ({ define: { RELEASE: JSON.stringify(commit ? `${version} (commit ${commit})` : version) } }),
};
