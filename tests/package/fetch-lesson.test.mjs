// Fetching a lesson from an address, against a server that misbehaves.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { load } from "./load.mjs";

const { fetchLesson } = await load("www/src/course/fetch-lesson.ts");

async function serve(t, answer) {
  const server = createServer((_, response) => answer(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/lesson.md`;
}

test("a lesson arrives whole", async (t) => {
  const source = "é".repeat(200_000);
  assert.equal(await fetchLesson(await serve(t, (response) => response.end(source))), source);
});

for (const when of ["before its answer", "in the middle of the file"]) {
  test(`a host that hangs ${when} is given up, and the reader is told`, async (t) => {
    const [clock, { fetch }] = [new AbortController(), globalThis];
    const timeout = t.mock.method(AbortSignal, "timeout", () => clock.signal);
    // Time runs out once the download has got as far as it will.
    t.mock.method(globalThis, "fetch", (...request) =>
      fetch(...request).finally(() => setImmediate(() => clock.abort())),
    );
    let closed;
    const address = await serve(t, (response) => {
      closed = once(response, "close");
      if (when === "before its answer") clock.abort();
      else response.write("---\n");
    });
    await assert.rejects(fetchLesson(address), /127\.0\.0\.1:\d+ did not send the lesson within 20 seconds/);
    assert.deepEqual(timeout.mock.calls[0].arguments, [20_000]);
    await closed;
  });
}

test("a file without an end, an error, a broken connection and a wrong address each say what is wrong", async (t) => {
  const endless = (response) => response.write("x".repeat(65_536), (error) => error || endless(response));
  await assert.rejects(fetchLesson(await serve(t, endless)), /megabyte/);
  await assert.rejects(fetchLesson(await serve(t, (response) => response.writeHead(404).end())), /error 404/);
  await assert.rejects(fetchLesson(await serve(t, (response) => response.destroy())), /could not be downloaded/);
  for (const address of ["lesson.md", "https://"]) await assert.rejects(fetchLesson(address), /must begin with https/);
});
