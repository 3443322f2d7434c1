// Turns the query of a link into a run. A parameter that cannot be used is ignored, and reported as a problem.
import { declarationOf } from "../models/controls.ts";
import { layoutOf } from "../protocol/catalogue.ts";
import { presentName } from "../protocol/earlier-names.ts";
import { LINK_VERSION } from "../protocol/link.ts";
import type { Edit, RunPoint } from "../protocol/run.ts";
import {
  comparedSettings,
  LENGTH_SETTINGS,
  type RunSettings,
  type SettingName,
  tableFor,
  type Value,
} from "../protocol/settings.ts";
import { storage } from "../storage/storage.ts";
import { linkText as text } from "./link-text.ts";
import { optionsOffered, type Preset } from "./preset.ts";
import { problemWith, valueFrom } from "./setting-values.ts";

const FIRST = ["model", "dataset"] as const;
const OTHER_PARAMETERS = ["v", "data", "names", "read", "file", "versus", "edit", "step", "bits", "versusStep"];

const ownData = async (query: URLSearchParams) =>
  (await import("../storage/find-data.ts")).findData(query.get("data") ?? "", query.get("names"));

class LinkReader {
  readonly problems: string[] = [];
  readonly #query: URLSearchParams;
  readonly #preset: Preset;
  #settings: RunSettings;

  constructor(query: string, preset: Preset) {
    this.#query = new URLSearchParams(query);
    this.#preset = preset;
    this.#settings = preset.settings;
  }

  #value(name: SettingName, typed: string, settings = this.#settings): Value | undefined {
    const setting = declarationOf(settings, name);
    const value = setting && valueFrom(setting.domain, typed);
    const offered = optionsOffered(this.#preset, name);
    const problem =
      value === undefined
        ? text.unknown(name)
        : (problemWith(settings, name, value) ?? (offered?.includes(typed) === false && text.notHere(name, typed)));
    if (!problem) return value;
    this.problems.push(problem);
    return undefined;
  }

  #set(parameter: string): void {
    const name = presentName(parameter) as SettingName;
    const typed = this.#query.get(parameter);
    const value = typed === null ? undefined : this.#value(name, typed);
    if (value === undefined) return;
    const implied = FIRST.some((first) => first === name) && this.#preset.implied?.[name]?.[String(value)];
    const rows = name === "dataset" && value !== this.#settings.dataset && { rows: undefined };
    this.#settings = { ...this.#settings, ...rows, ...implied, [name]: value };
  }

  /** The second run's model comes first, since it decides which settings there are. */
  #setCompared(): void {
    const given = this.#query.getAll("versus").map((typed) => typed.split(/:(.*)/) as [string, string?]);
    if (given.length > 0 && !this.#preset.instruments) this.problems.push(text.noComparing);
    for (const [parameter, typed = ""] of this.#preset.instruments
      ? given.sort(([a], [b]) => Number(b === "model") - Number(a === "model"))
      : []) {
      const name = presentName(parameter) as SettingName;
      const value = this.#value(name, typed, comparedSettings(this.#settings));
      if (value !== undefined)
        this.#settings = { ...this.#settings, versus: { ...this.#settings.versus, [name]: value } };
    }
  }

  #count(name: string, typed: string | null): number {
    if (typed === null || /^\d{1,9}$/.test(typed)) return Number(typed);
    this.problems.push(text.notCount(name, typed));
    return 0;
  }

  #edits(): Edit[] {
    const edits = this.#query.getAll("edit").flatMap((typed) => {
      const [, step, parameter = "", rest = ""] = typed.match(/^([1-9]\d{0,8}):(\w+):(.*)$/) ?? [];
      const name = presentName(parameter) as SettingName;
      if (!tableFor(this.#settings)[name]?.live) {
        this.problems.push(text.badEdit(typed));
        return [];
      }
      const value = this.#value(name, rest);
      return value === undefined ? [] : [{ step: Number(step), name, value }];
    });
    return edits.sort((a, b) => a.step - b.step);
  }

  /**
   * Adds the reader's data set or real file to the settings, if the link names one. Returns false if it is not stored.
   */
  async #attachData(): Promise<boolean> {
    const { dataset } = this.#settings;
    const fileId = this.#query.get("file");
    const { own, lookalike } = dataset === "own" ? await ownData(this.#query) : {};
    const file = fileId === null ? undefined : (await storage.get(`file:${dataset}:${fileId}`))?.file;
    this.#settings = { ...this.#settings, own, file };
    const isStored = dataset === "own" ? own !== undefined : fileId === null || file !== undefined;
    if (!isStored) this.problems.push(text.noData);
    if (lookalike) this.problems.push(text.lookalike(lookalike));
    return isStored;
  }

  async read(): Promise<RunPoint | undefined> {
    const version = this.#query.get("v");
    if (version !== null && version !== LINK_VERSION) {
      this.problems.push(text.laterVersion);
      return undefined;
    }
    for (const name of FIRST) this.#set(name);
    if (!(await this.#attachData())) return undefined;
    this.#settings = { ...this.#settings, ...this.#preset.implied?.layout?.[layoutOf(this.#settings)] };
    // A link with a version lists every setting that differs from its default. So the preset's settings are cleared,
    // and the link means the same even if a later release changes the demo.
    if (version !== null) {
      const named = Object.keys(tableFor(this.#settings)).filter((name) => !FIRST.some((first) => first === name));
      this.#settings = { ...this.#settings, ...Object.fromEntries(named.map((name) => [name, undefined])) };
    }
    for (const name of new Set(this.#query.keys())) {
      if (![...FIRST, ...OTHER_PARAMETERS].includes(name)) this.#set(name);
    }
    // A link that gives the length of a fit asks for just that length.
    if (!this.#query.has("untilPlateau") && LENGTH_SETTINGS.some((name) => this.#query.has(name)))
      this.#settings = { ...this.#settings, untilPlateau: undefined };
    this.#setCompared();
    const [step, bits] = ["step", "bits"].map((name) => this.#count(name, this.#query.get(name))) as [number, number];
    const versusStep = this.#query.has("versusStep")
      ? this.#count("versusStep", this.#query.get("versusStep"))
      : undefined;
    return { run: { settings: this.#settings, edits: this.#edits() }, step, bits, versusStep };
  }
}

/** The result has no `point` if the link cannot be followed at all. */
export async function readLink(query: string, preset: Preset): Promise<{ point?: RunPoint; problems: string[] }> {
  const reader = new LinkReader(query, preset);
  return { point: await reader.read(), problems: reader.problems };
}
