// Writes the core's tables of settings as a typed module, which works without loading the core.
import { readFileSync, writeFileSync } from "node:fs";

const pkg = new URL("../../web/pkg/", import.meta.url);

const SHARED_TYPES = `/** The values that a setting permits. Bounds are inclusive. */
export type Domain =
  | { type: "integer" | "number"; min: number; max: number }
  | { type: "choice"; options: readonly string[] }
  | { type: "list"; min: number; max: number; longest: number }
  | { type: "flag" };

export interface Setting {
  help: string;
  default: number | string | boolean | readonly number[];
  domain: Domain;
  /** Whether a model's update() can change it during a fit. */
  live?: boolean;
}
`;

const typeName = (group) => `${group[0].toUpperCase()}${group.slice(1)}Settings`;

function field({ name, help, default: fallback, domain }) {
  const type =
    domain.options?.map((option) => `"${option}"`).join(" | ") ??
    (domain.type === "list" ? "readonly number[]" : typeof fallback);
  const range = "min" in domain ? ` From ${domain.min} to ${domain.max}.` : "";
  return `  /** ${help}${range} @default ${JSON.stringify(fallback)} */\n  ${name}: ${type};\n`;
}

export async function writeSettingsModule() {
  const core = await import(new URL("core.js", pkg));
  core.initSync({ module: readFileSync(new URL("core_bg.wasm", pkg)) });
  const groups = core.settingsTables();
  const byName = (rows, live) =>
    Object.fromEntries(rows.map(({ name, ...setting }) => [name, { ...setting, live: live.includes(name) }]));
  const tables = Object.fromEntries(groups.map(([group, rows, live]) => [group, byName(rows, live)]));
  writeFileSync(new URL("settings.js", pkg), `export const settings = ${JSON.stringify(tables, null, 2)};\n`);

  const interfaces = groups.map(
    ([group, rows]) => `export interface ${typeName(group)} {\n${rows.map(field).join("")}}\n`,
  );
  const members = groups.map(([group]) => `  ${group}: Record<keyof ${typeName(group)}, Setting>;\n`).join("");
  const constant = `/** The help, default and range of every setting. */\nexport const settings: {\n${members}};\n`;
  writeFileSync(new URL("settings.d.ts", pkg), [SHARED_TYPES, ...interfaces, constant].join("\n"));
}
