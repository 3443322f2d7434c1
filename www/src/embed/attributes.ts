// Reads an element's attributes as a run and the options of its embed, and writes them back.
import { demos } from "../demos/demos.ts";
import { settingNames } from "../models/controls.ts";
import { readLink } from "../player/read-link.ts";
import { RENAMED } from "../protocol/earlier-names.ts";
import { type Run, startOf } from "../protocol/run.ts";
import { type EmbedOptions, OPTION_NAMES, readOptions, sameName } from "./options.ts";

/** These can have several values. A link repeats the parameter, but an attribute lists them with spaces between. */
const LISTS = ["edit", "versus"];
const NAMES = [...OPTION_NAMES, ...LISTS, "v", "data", "file", "figure", "set", ...settingNames, ...RENAMED.keys()];

export const knownName = (attribute: string) => NAMES.find((name) => sameName(name, attribute));

/** The element's attributes as a link's query. Unknown ones, such as class or style, are left for the host page. */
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

export async function readEmbed(
  query: URLSearchParams,
): Promise<{ options: EmbedOptions; run: Run; problems: string[] }> {
  const problems: string[] = [];
  const options = readOptions(query, problems);
  const ofRun = new URLSearchParams(query);
  for (const name of [...OPTION_NAMES, "set"]) ofRun.delete(name);
  const preset = demos[options.demo];
  const link = await readLink(String(ofRun), { ...preset, instruments: true });
  return { options, run: (link.point ?? startOf(preset.settings)).run, problems: [...problems, ...link.problems] };
}
