// Puts the records of a fixture into the browser's storage.
import { readFileSync } from "node:fs";

export const fixtureJson = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));

/** Replaces all that is stored. A fixture writes Blobs as `floats` or `json`, and bytes as `base64`. */
export async function storeRecords(page, records) {
  await page.goto("./icon.svg");
  await page.evaluate(async (records) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const revive = (value) => {
      if (value.floats) return new Blob([Float32Array.from(value.floats)]);
      if (value.json) return new Blob([JSON.stringify(value.json)]);
      return value.base64 ? Uint8Array.fromBase64(value.base64) : value;
    };
    await done(indexedDB.deleteDatabase("hidden-bits"));
    const opening = indexedDB.open("hidden-bits");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("records");
      for (const [key, record] of Object.entries(records))
        store.put(Object.fromEntries(Object.entries(record).map(([name, value]) => [name, revive(value)])), key);
    };
    (await done(opening)).close();
  }, records);
}
