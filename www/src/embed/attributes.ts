// An element's attributes, as a run and a look.
import { demos } from "../demos/demos.ts";
import { labels } from "../models/controls.ts";
import { readLink } from "../player/read-link.ts";
import { afresh, type Run } from "../protocol/run.ts";
import { LOOK_NAMES, type Look, readLook, sameName } from "./options.ts";

/** A link repeats these. An attribute lists them, separated by spaces. */
const LISTS = ["edit", "versus"];
const NAMES = [...LOOK_NAMES, ...LISTS, "v", "data", "file", ...Object.keys(labels)];

export const knownName = (attribute: string) => NAMES.find((name) => sameName(name, attribute));

/** Any other attribute is the host's business. */
export const queryOfElement = ({ attributes }: Element) =>
  new URLSearchParams(
    [...attributes].flatMap(({ name: attribute, value }) => {
      const name = knownName(attribute);
      if (!name) return [];
      return LISTS.includes(name) ? (value.match(/\S+/g) ?? []).map((item) => [name, item]) : [[name, value]];
    }),
  );

export const attributesOf = (query: URLSearchParams) =>
  [...new Set(query.keys())].map((name): [string, string] => [
    name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
    query.getAll(name).join(" "),
  ]);

export async function readEmbed(query: URLSearchParams): Promise<{ look: Look; run: Run; problems: string[] }> {
  const problems: string[] = [];
  const [look, ofRun] = [readLook(query, problems), new URLSearchParams(query)];
  for (const name of LOOK_NAMES) ofRun.delete(name);
  const preset = demos[look.demo];
  const link = await readLink(String(ofRun), { ...preset, instruments: true });
  return { look, run: (link.opening ?? afresh(preset.settings)).run, problems: [...problems, ...link.problems] };
}
