// The choices by which a file was read, as a link carries them. See docs/format.md.
import { type ImportChoices, NO_CHOICES, ROLES, type Role, SCALES } from "../protocol/import-choices.ts";

export interface Reading {
  choices: ImportChoices;
  sheet?: string;
}

const MAX_COLUMNS = 2 ** 17;

/** Roles are written in runs, as in "id 1 use 50", since a file may have thousands of columns. */
function inRuns(roles: Role[]): string {
  const starts = roles.flatMap((role, at) => (role === roles[at - 1] ? [] : [at]));
  return starts.map((start, run) => `${roles[start]} ${(starts[run + 1] ?? roles.length) - start}`).join(" ");
}

function fromRuns(runs: string): Role[] | undefined {
  const parsed = [...runs.matchAll(/(\w+) (\d+)/g)].map(([, name, count]) => ({
    role: ROLES.find((role) => role === name) ?? "ignore",
    count: Number(count),
  }));
  const total = parsed.reduce((sum, { count }) => sum + count, 0);
  return total > MAX_COLUMNS ? undefined : parsed.flatMap(({ role, count }) => Array<Role>(count).fill(role));
}

export function writeReading({ choices, sheet }: Reading): string {
  const isChosen = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(NO_CHOICES[name as keyof ImportChoices]);
  const chosen = Object.fromEntries(Object.entries(choices).filter(isChosen));
  return JSON.stringify({ ...chosen, roles: choices.roles && inRuns(choices.roles), sheet });
}

/** Gives nothing for text that is not such choices. The package checks the values that are only passed on to it. */
export function readReading(text: string | null): Reading | undefined {
  try {
    const { roles, sheet, ...others } = JSON.parse(text ?? "");
    const choices: ImportChoices = { ...NO_CHOICES, ...others, roles: roles && fromRuns(roles) };
    const isFilter = ({ column, text }: ImportChoices["filters"][number]) =>
      Number.isInteger(column) && typeof text === "string";
    return SCALES.includes(choices.scale) && choices.filters.every(isFilter) ? { choices, sheet } : undefined;
  } catch {
    return undefined;
  }
}
