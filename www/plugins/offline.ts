// Writes the service worker, with the list of this release's files.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { classicScript } from "./classic-script.ts";

export const offline: Plugin = {
  name: "offline",
  async writeBundle({ dir = "" }) {
    const files = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => normalizePath(relative(dir, join(parentPath, name))))
      .sort();
    const hash = createHash("sha256");
    for (const file of files) hash.update(readFileSync(join(dir, file)));
    const define = {
      RELEASE: JSON.stringify(`release-${hash.digest("hex").slice(0, 12)}`),
      FILES: JSON.stringify(files),
    };
    writeFileSync(join(dir, "service-worker.js"), await classicScript("offline/service-worker.ts", { define }));
  },
};
