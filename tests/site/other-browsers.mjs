// Runs a script in an installed Firefox or WebKit, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { findFirefox, findWebKit } from "../../scripts/lib/browser.mjs";
import { serveFiles } from "../serve.mjs";
import { LONG_WAIT } from "./waits.mjs";

export const browsers = {
  Firefox: {
    path: findFirefox(),
    start(address, profile, port) {
      // The test's server is also the proxy, so that Firefox's own requests stay on this machine.
      const proxy = {
        type: 1,
        http: "127.0.0.1",
        http_port: port,
        ssl: "127.0.0.1",
        ssl_port: port,
        failover_direct: false,
        allow_bypass: false,
      };
      const lines = Object.entries(proxy).map(
        ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
      );
      writeFileSync(join(profile, "user.js"), lines.join("\n"));
      const child = spawn(this.path, ["--headless", "--no-remote", "--profile", profile, address], { stdio: "ignore" });
      return { child, stop: () => child.kill() };
    },
  },
  WebKit: {
    path: findWebKit(),
    start(address, profile) {
      // Otherwise it draws through a software GPU, several times more slowly.
      const drawing = { WEBKIT_DISABLE_COMPOSITING_MODE: "1", WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1" };
      const env = { ...process.env, ...drawing, XDG_DATA_HOME: profile, XDG_CACHE_HOME: profile, TMPDIR: profile };
      const child = spawn("xvfb-run", ["--auto-servernum", this.path, address], {
        stdio: "ignore",
        detached: true,
        env,
      });
      return { child, stop: () => process.kill(-child.pid) };
    },
  },
};

/**
 * Gives the value of `source`, an expression that may be a promise. Its page is served along with what `read`
 * gives or, with a `folder`, is a file there. `read` is also given the id of the browser's first process.
 */
export async function evaluateIn(browser, source, { read = () => undefined, folder }) {
  const outcomes = new EventEmitter();
  const server = await serveFiles(async (path, request) => {
    if (path === "outcome") outcomes.emit("outcome", await json(request));
    return path === "test.html" ? page : read(path, child.pid);
  });
  const page = `<meta charset="utf-8"><body><script>
    Promise.resolve(${source}).then((value) => ({ value }), (error) => ({ error: String(error) }))
      .then((outcome) => fetch("${server.address}outcome", { method: "POST", mode: "no-cors", body: JSON.stringify(outcome) }));
  </script>`;
  if (folder) writeFileSync(join(folder, "test.html"), page);
  const profile = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  const address = folder ? pathToFileURL(join(folder, "test.html")).href : `${server.address}test.html`;
  const { child, stop } = browser.start(address, profile, server.port);
  const exit = once(child, "exit");
  try {
    const [{ value, error }] = await once(outcomes, "outcome", { signal: AbortSignal.timeout(LONG_WAIT) });
    if (error) throw new Error(error);
    return value;
  } finally {
    stop();
    await exit;
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
