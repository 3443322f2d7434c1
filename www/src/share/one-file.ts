// One HTML file that holds an embed and all that it needs.
import { type EmbedOptions, presetOf } from "../embed/options.ts";
import { PACK_ID, type Pack, packed } from "../embed/pack.ts";
import { catalogue, entryOf } from "../protocol/catalogue.ts";
import { filesOf, fileUrl } from "../protocol/files.ts";
import { queryOf } from "../protocol/link.ts";
import type { RunPoint } from "../protocol/run.ts";
import { oneFileText as text } from "./text.ts";

/** The most bytes of the author's data and model, before compression, that one file may hold. */
const MAX_BYTES = 2 ** 27;

async function download(address: string): Promise<Blob> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error(text.notFetched);
  return response.blob();
}

export async function oneFile(
  { run, step, bits, saved }: RunPoint,
  options: EmbedOptions,
  query: URLSearchParams,
): Promise<Blob> {
  const { own, file, dataset } = run.settings;
  const { cells, text: names, ...description } = own ?? {};
  const carried = { model: saved && new Blob([saved as Uint8Array<ArrayBuffer>]), cells, text: names, real: file };
  const size = Object.values(carried).reduce((sum, blob) => sum + (blob?.size ?? 0), 0);
  if (size > MAX_BYTES) throw new Error(text.tooLarge(size, MAX_BYTES));

  const core = presetOf(options).light ? "light.wasm" : "full.wasm";
  // Some studies load a second data set, so an embed that offers studies needs them all.
  const others = options.panels.flat().includes("studies") ? Object.values(catalogue).flatMap(filesOf) : [];
  const fetched = [...new Set([core, ...filesOf(entryOf(run.settings)), ...others])].map(
    async (name) => [name, await download(fileUrl(name))] as const,
  );
  const [script, ...files] = await Promise.all([download("hidden-bits.js").then((blob) => blob.text()), ...fetched]);
  if (!script.includes(fileUrl(core).replace(/.*\//, ""))) throw new Error(text.otherRelease);

  const blobs = [...files, ...Object.entries(carried)].flatMap(([name, blob]) => (blob ? [[name, blob] as const] : []));
  const pack: Pack = {
    version: 1,
    query: String(query),
    files: Object.fromEntries(await Promise.all(blobs.map(async ([name, blob]) => [name, await packed(blob)]))),
    model: { run: queryOf(run), step, bits },
    own: own && (description as Pack["own"]),
    real: file && { dataset, name: file.name },
  };
  // The pack and the script are escaped, so that a "</script>" inside either cannot close its element early.
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text.title}</title>
<link rel="icon" href="data:,">
<body>
<noscript>${text.needsScripts}</noscript>
<script type="application/json" id="${PACK_ID}">${JSON.stringify(pack).replaceAll("<", "\\u003c")}</script>
<script data-frame>${script.replace(/<(?=\/?script)/gi, "\\x3c")}</script>
</html>
`;
  return new Blob([page], { type: "text/html" });
}
