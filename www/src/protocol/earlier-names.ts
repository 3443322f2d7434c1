// Links, embeds, lessons and browser storage may name a setting as an earlier release did. It is translated as they open.

/** The present name of each renamed setting, by its earlier name. */
export const RENAMED: ReadonlyMap<string, string> = new Map([["coolness", "inverseTemperature"]]);

export const presentName = (name: string) => RENAMED.get(name) ?? name;

/** A stored query as this release would write it, so that it can be compared with that of a run. */
export function presentQuery(query: string): string {
  const parameters = query.split("&").map((text) => text.replace(/^(versus=|edit=\d+:)?(\w+)/, renamed));
  // The compared run's settings are listed in the order of their names.
  const compared = parameters.filter(isCompared).sort((a, b) => (nameIn(a) < nameIn(b) ? -1 : 1));
  return parameters.map((text) => (isCompared(text) ? compared.shift() : text)).join("&");
}

const renamed = (_: string, prefix: string | undefined, name: string) => `${prefix ?? ""}${presentName(name)}`;
const isCompared = (text: string) => text.startsWith("versus=");
const nameIn = (text: string) => text.replace(/:.*/, "");
