// Reads and checks a value that the reader gives for a setting.
import type { Domain, Setting } from "hidden-bits/settings";
import { declarationOf, labelOf } from "../models/controls.ts";
import type { RunSettings, SettingName, Value } from "../protocol/settings.ts";

/** Reads a value that was typed, or given in a link. Text that cannot be read is returned as it is, to be quoted. */
export function valueFrom({ type }: Domain, typed: string): Value {
  if (type === "choice") return typed;
  if (type === "flag") return typed === "true" || (typed !== "false" && typed);
  const numbers = (type === "list" ? typed.match(/[^\s,;]+/g) : typed.match(/\S.*/g))?.map(Number) ?? [];
  return numbers.some(Number.isNaN) ? typed : type === "list" ? numbers : (numbers[0] ?? "");
}

function permits({ domain }: Setting, value: Value): boolean {
  if (domain.type === "flag") return typeof value === "boolean";
  if (domain.type === "choice") return typeof value === "string" && domain.options.includes(value);
  if (domain.type === "list") {
    const isCount = (item: number) => Number.isInteger(item) && item >= domain.min && item <= domain.max;
    return typeof value === "object" && value.length <= domain.longest && value.every(isCount);
  }
  const inRange = typeof value === "number" && value >= domain.min && value <= domain.max;
  return inRange && (domain.type === "number" || Number.isInteger(value));
}

function describeRange(domain: Domain): string {
  if (domain.type === "flag") return "on or off";
  if (domain.type === "choice") return `one of ${domain.options.join(", ")}`;
  if (domain.type === "list")
    return `up to ${domain.longest} whole numbers from ${domain.min} to ${domain.max}, such as “6, 3”`;
  return `a ${domain.type === "integer" ? "whole " : ""}number from ${domain.min} to ${domain.max}`;
}

const refusal = (label: string, domain: Domain, value: Value) =>
  `${label} must be ${describeRange(domain)}${value === "" ? "" : `, but it is ${String(value).slice(0, 40)}`}.`;

/** A sentence on why a value cannot be used, or nothing if it can. */
export function problemWith(run: RunSettings, name: SettingName, value: Value): string | undefined {
  const setting = declarationOf(run, name);
  return !setting || permits(setting, value) ? undefined : refusal(labelOf(run, name), setting.domain, value);
}
