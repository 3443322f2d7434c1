// Writes a run as the query of a link. See docs/format.md.
import { type Position, type Run, versusStepOf } from "./run.ts";
import { comparedSettings, type SettingName, settingOf, tableFor } from "./settings.ts";

export const LINK_VERSION = "1";

/** A link identifies the real file of a simulated data set by its size in bytes. */
export const fileId = (file: File) => String(file.size);

/** These are written even when they have their default values. */
const ALWAYS: string[] = ["dataset", "rows", "seed"];

/** Equal runs give equal queries, so this also serves to compare two runs. */
export function queryOf({ settings, edits }: Run, position?: Position): string {
  const query = new URLSearchParams({ v: LINK_VERSION, model: settings.model });
  for (const [name, setting] of Object.entries(tableFor(settings))) {
    const value = String(settingOf(settings, name as SettingName));
    if (ALWAYS.includes(name) || value !== String(setting.default)) query.set(name, value);
  }
  if (settings.own) query.set("data", settings.own.id);
  if (settings.file) query.set("file", fileId(settings.file));
  const second = comparedSettings(settings);
  if (second) {
    const names = Object.keys({ ...settings.versus, model: second.model }).sort() as SettingName[];
    for (const name of names.filter((name) => name === "model" || name in tableFor(second)))
      query.append("versus", `${name}:${settingOf(second, name)}`);
  }
  for (const { step, name, value } of edits) query.append("edit", `${step}:${name}:${value}`);
  if (position?.step) query.set("step", String(position.step));
  if (position?.bits) query.set("bits", String(position.bits));
  if (second && position && versusStepOf(position) !== position.step)
    query.set("versusStep", String(position.versusStep));
  return String(query).replace(/%3A|%2C/g, decodeURIComponent);
}

/** The same for a link that others may follow. It also says which ids the reader's file had, and how it was read. */
export function linkTo(run: Run, position: Position): string {
  const { names, reading: read } = run.settings.own ?? {};
  return `${queryOf(run, position)}${names ? `&names=${names}` : ""}${read ? `&${new URLSearchParams({ read })}` : ""}`;
}
