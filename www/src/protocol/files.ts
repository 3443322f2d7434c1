// The files that a run may need: a core, and its data.
import lightCore from "../../../web/light/core_bg.wasm?url";
import fullCore from "../../../web/pkg/core_bg.wasm?url";
import type { Entry } from "./catalogue.ts";

const data = import.meta.glob<string>("../../data/**/*.*", { query: "?url", import: "default", eager: true });

export const fileUrl = (name: string) =>
  ({ "light.wasm": lightCore, "full.wasm": fullCore })[name] ?? data[`../../data/${name}`] ?? "";

export function filesOf(entry: Entry): string[] {
  if ("images" in entry) return [`${entry.images}-train.bits`, `${entry.images}-test.bits`];
  if ("table" in entry) return [`${entry.table}.csv.gz`];
  return "fitted" in entry ? [`${entry.fitted}.json`] : [];
}
