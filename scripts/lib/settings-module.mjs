// Writes the core's tables of settings as a typed module, which works without loading the core.
import { readFileSync, writeFileSync } from "node:fs";

const pkg = new URL("../../web/pkg/", import.meta.url);

const SHARED_TYPES = `import type { Domain, SettingRow } from "./core.js";

export type { Domain };

export interface Setting extends Omit<SettingRow, "name"> {
  /** Whether a model's update() can change it during a fit. */
  live?: boolean;
}
`;

const typeName = (group) => `${group[0].toUpperCase()}${group.slice(1)}Settings`;

function field([name, { help, default: fallback, domain }]) {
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
  const tableOf = ([group, rows, live]) => {
    const entry = ({ name, ...setting }) => [name, { ...setting, live: live.includes(name) }];
    return [group, Object.fromEntries(rows.map(entry))];
  };
  const tables = Object.fromEntries(groups.map(tableOf));
  const source = `export const settings = ${JSON.stringify(tables, null, 2)};\n`;
  writeFileSync(new URL("settings.js", pkg), source);

  const interfaces = Object.entries(tables).map(
    ([group, table]) => `export interface ${typeName(group)} {\n${Object.entries(table).map(field).join("")}}\n`,
  );
  const members = groups.map(([group]) => `  ${group}: Record<keyof ${typeName(group)}, Setting>;\n`).join("");
  const constant = `/** The help, default and range of every setting. */\nexport const settings: {\n${members}};\n`;
  writeFileSync(new URL("settings.d.ts", pkg), [SHARED_TYPES, ...interfaces, constant].join("\n"));
}
