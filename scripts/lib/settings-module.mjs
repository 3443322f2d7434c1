// Writes the core's tables of settings as a typed module, which works without loading the core.
import { readFileSync, writeFileSync } from "node:fs";

const pkg = new URL("../../web/pkg/", import.meta.url);

const SHARED_TYPES = `import type { Domain, SettingRow } from "./core.js";

export type { Domain };

export interface Setting extends Omit<SettingRow, "name"> {
  /** Whether a model's update() can change it during a fit. */
  live?: boolean;
  /** An earlier name, which is accepted wherever the present one is. */
  alias?: string;
}
`;

/** An alias reads like any other entry of its table, but a loop over the table meets each setting once. */
const DEFINE_ALIASES = `for (const table of Object.values(settings))
  for (const value of Object.values(table)) if (value.alias) Object.defineProperty(table, value.alias, { value });
`;

const typeName = (group) => `${group[0].toUpperCase()}${group.slice(1)}Settings`;

function field([name, { help, default: fallback, domain, alias }]) {
  const type =
    domain.options?.map((option) => `"${option}"`).join(" | ") ??
    (domain.type === "list" ? "readonly number[]" : typeof fallback);
  const range = "min" in domain ? ` From ${domain.min} to ${domain.max}.` : "";
  const earlier = alias ? `  /** An earlier name of \`${name}\`. */\n  ${alias}: ${type};\n` : "";
  return `  /** ${help}${range} @default ${JSON.stringify(fallback)} */\n  ${name}: ${type};\n${earlier}`;
}

export async function writeSettingsModule() {
  const core = await import(new URL("core.js", pkg));
  core.initSync({ module: readFileSync(new URL("core_bg.wasm", pkg)) });
  const groups = core.settingsTables();
  const tableOf = ([group, rows, live, aliases]) => {
    const aliasOf = (name) => aliases.find(([, present]) => present === name)?.[0];
    const entry = ({ name, ...setting }) => [name, { ...setting, live: live.includes(name), alias: aliasOf(name) }];
    return [group, Object.fromEntries(rows.map(entry))];
  };
  const tables = Object.fromEntries(groups.map(tableOf));
  const source = `export const settings = ${JSON.stringify(tables, null, 2)};\n\n${DEFINE_ALIASES}`;
  writeFileSync(new URL("settings.js", pkg), source);

  const interfaces = Object.entries(tables).map(
    ([group, table]) => `export interface ${typeName(group)} {\n${Object.entries(table).map(field).join("")}}\n`,
  );
  const aliases = groups.flatMap(([, , , pairs]) => pairs.map(([alias]) => `"${alias}"`));
  const aliasType = `/** The earlier names of renamed settings. */\nexport type SettingAlias = ${aliases.join(" | ")};\n`;
  const members = groups.map(([group]) => `  ${group}: Record<keyof ${typeName(group)}, Setting>;\n`).join("");
  const constant = `/** The help, default and range of every setting. */\nexport const settings: {\n${members}};\n`;
  writeFileSync(new URL("settings.d.ts", pkg), [SHARED_TYPES, ...interfaces, aliasType, constant].join("\n"));
}
