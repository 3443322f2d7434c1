import { gzipSync } from "node:zlib";

/** Watches a Playwright context. The function it returns gives the gzipped size of each file fetched so far. */
export function watchDownloads(context) {
  const sizes = new Map();
  context.on("response", (response) => {
    if (response.url().startsWith("http"))
      sizes.set(
        response.url(),
        context.request.get(response.url()).then(async (again) => gzipSync(await again.body()).length),
      );
  });
  return async () => Object.fromEntries(await Promise.all([...sizes].map(async ([url, size]) => [url, await size])));
}
