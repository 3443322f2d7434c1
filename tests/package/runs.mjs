// Fits the site's runs under Node, with the site's own settings, data and sessions.
import { readFileSync } from "node:fs";
import { load, pathOf } from "./load.mjs";

// A demo names its panels, whose modules define their elements as they load. Nothing is drawn here.
Object.assign(globalThis, { HTMLElement: class {}, matchMedia: () => ({}), navigator: { hardwareConcurrency: 1 } });
const { typeset } = await load("www/plugins/typeset.ts");
export const site = await load("tests/package/runs-entry.mjs", [typeset]);
await site.init();
globalThis.fetch = async (address) => new Response(readFileSync(pathOf(address.slice(1))));

/** A run at its end, or at `step`. `edits` are changes on the way, as { step, name, value }. */
export async function fit(given, { step = Number.POSITIVE_INFINITY, edits = [] } = {}) {
  const settings = { ...given, backend: "cpu" };
  const { Session } = site.workerModels[settings.model];
  const source = await site.loadSource(settings, { needsBits: Session.needsBits });
  const session = new Session({ run: { settings, edits }, step: 0, bits: 0 }, source);
  await session.record();
  while (!session.done && session.position.step < step) await session.step();
  return session;
}

/** A demo's settings once some of its controls have been changed, with the settings that those bring along. */
export function demo(name, changes = {}) {
  const { settings, implied } = site.demos[name];
  const brought = Object.entries(changes).map(([control, value]) => implied?.[control]?.[value]);
  return Object.assign({}, settings, ...brought, changes);
}

export function figureBlock(chapter, name, field = "id") {
  const { source } = site.chapters.find(({ id }) => id === chapter);
  return site.readLesson(source, site.library).blocks.find((block) => block.kind === "figure" && block[field] === name);
}

export const figure = async (chapter, id, changes = {}) => ({
  ...(await site.settingsOf(figureBlock(chapter, id), { run: [] })),
  ...changes,
});
