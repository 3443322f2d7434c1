// Runs a script in an installed Firefox, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { findFirefox } from "../../scripts/lib/browser.mjs";

/** Serves the package under /web/, and gives the value of `source`, an expression that may be a promise. */
export async function inFirefox(source) {
  const script = `Promise.resolve(${source}).then((value) => ({ value }), (error) => ({ error: String(error) }))
    .then((outcome) => fetch("/outcome", { method: "POST", body: JSON.stringify(outcome) }));`;
  const server = createServer(async (request, response) => {
    const file = request.url.match(/^\/web\/(dist|pkg)\/[\w-]+\.(js|wasm)$/);
    if (request.url === "/outcome") server.emit("outcome", await json(request));
    response.setHeader("content-type", { js: "text/javascript", wasm: "application/wasm" }[file?.[2]] ?? "text/html");
    response.end(
      file
        ? readFileSync(new URL(`../..${file[0]}`, import.meta.url))
        : request.url === "/"
          ? `<meta charset="utf-8"><script>${script}</script>`
          : "",
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [{ port }, profile] = [server.address(), mkdtempSync(join(tmpdir(), "hidden-bits-"))];
  // This server is also the proxy, so that Firefox's own requests stay on this machine.
  const preferences = {
    type: 1,
    http: "127.0.0.1",
    http_port: port,
    ssl: "127.0.0.1",
    ssl_port: port,
    failover_direct: false,
    allow_bypass: false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const firefox = spawn(
    findFirefox(),
    ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${port}/`],
    { stdio: "ignore" },
  );
  const exit = once(firefox, "exit");
  try {
    const [{ value, error }] = await once(server, "outcome", { signal: AbortSignal.timeout(120_000) });
    if (error) throw new Error(error);
    return value;
  } finally {
    firefox.kill();
    await exit;
    server.close().closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
