// The choices about how a file is read.
import type { Arrangement } from "hidden-bits";
import { html, nothing } from "lit";
import { fileButton } from "../draw/panel.ts";
import type { FileReview, PictureChoices } from "../protocol/import.ts";
import { type ImportChoices, isEdgeList, SCALES, type Scale, withScale } from "../protocol/import-choices.ts";
import { codesInput, field, numberInput, select, toggle } from "./fields.ts";
import type { ImportJob } from "./import-job.ts";
import { optionsText as text } from "./text.ts";

const SIDES = [8, 12, 16, 20, 28, 32, 48, 64];
/** The menu of columns to filter by stops at this many, since a longer one would be of no use. */
const MAX_FILTER_COLUMNS = 1000;

const MAX_MISSING_CODES = 10;

const group = (title: string, ...fields: unknown[]) => html`<fieldset><legend>${title}</legend>${fields}</fieldset>`;

function layout(job: ImportJob, { description, sheet = "", sheets }: FileReview) {
  const arrangements = Object.entries(text.arrangements) as [Arrangement, string][];
  const change = (change: Partial<ImportChoices>) => job.choose({ ...change, roles: undefined });
  return group(
    text.layout,
    sheets.length > 1
      ? field(
          "sheet",
          text.sheet,
          select(
            "sheet",
            sheets.map((name) => [name, name] as const),
            sheet,
            (name) => job.openSheet(name),
          ),
        )
      : nothing,
    field(
      "arrangement",
      text.arrangement,
      select("arrangement", arrangements, description.arrangement, (arrangement) => change({ arrangement })),
    ),
    description.shape
      ? nothing
      : field(
          "header",
          text.header,
          toggle("header", description.header, (header) => change({ header })),
        ),
  );
}

function values(job: ImportJob, { description, roles, preview }: FileReview) {
  const choices = withScale(job.choices, description, roles);
  const number = (name: "low" | "high" | "threshold") =>
    field(
      name,
      text[name],
      numberInput(name, choices[name], (value) => job.choose({ [name]: value })),
    );
  const setScale = (scale: Scale) => {
    // A code such as −9 or 99 would otherwise become one end of the range. A doubtful one is only offered.
    const likely = description.advice.find((advice) => advice.kind === "missing")?.codes;
    const plain = scale === "range" ? likely?.filter((code) => code < 0 || code >= 97) : undefined;
    const missing = job.choices.missing ?? plain;
    job.choose(scale === "marks" ? { scale, missing, roles: undefined } : { scale, missing });
  };
  const limits = { most: MAX_MISSING_CODES, rule: text.missingRule(MAX_MISSING_CODES), placeholder: text.none };
  const codes = codesInput("missing", [choices.missing ?? []].flat(), (missing) => job.choose({ missing }), limits);
  const scales = SCALES.map((scale) => [scale, text.scales[scale]] as const);
  return group(
    text.values,
    preview && isEdgeList(description) && roles.filter((role) => role === "use").length < 3
      ? nothing
      : field("missing", text.missing, codes),
    field("scale", text.scale, select("scale", scales, choices.scale, setScale)),
    choices.scale === "range" ? [number("low"), number("high")] : nothing,
    choices.scale === "threshold" ? number("threshold") : nothing,
  );
}

function filters(job: ImportJob, { description: { columns }, roles }: FileReview) {
  const { filters } = job.choices;
  const names = columns.slice(0, MAX_FILTER_COLUMNS).map(({ name }, at) => [at, name] as const);
  const row = ({ column, text: wanted }: ImportChoices["filters"][number], at: number) => {
    const change = (part: Partial<ImportChoices["filters"][number]>) =>
      job.choose({ filters: filters.map((filter, index) => (index === at ? { ...filter, ...part } : filter)) });
    const others = names.filter(([name]) => name === column || filters.every((filter) => filter.column !== name));
    return html`<div class="buttons filter">
      ${select(`filter-${at + 1}`, others, column, (column) => change({ column, text: "" }), text.filterColumn)} ${text.is}
      <input type="text" list="choices-${at}" aria-label=${text.filterText} .value=${wanted}
        @input=${(event: Event) => change({ text: (event.target as HTMLInputElement).value })} />
      <datalist id="choices-${at}">${columns[column]?.choices.map((choice) => html`<option value=${choice}></option>`)}</datalist>
      <button class="quiet" aria-label=${text.removeFilter} @click=${() => job.choose({ filters: filters.filter((_, index) => index !== at) })}>×</button>
    </div>`;
  };
  const free = names.map(([at]) => at).filter((at) => filters.every(({ column }) => column !== at));
  const column = free.find((at) => roles[at] === "label") ?? free[0];
  const add = () => job.choose({ filters: [...filters, { column: column ?? 0, text: "" }] });
  return group(
    text.rows,
    filters.map(row),
    html`<button ?disabled=${column === undefined} @click=${add}>${text.addFilter}</button>`,
  );
}

function shape(job: ImportJob, { preview }: FileReview) {
  const { width, transpose } = job.choices;
  const setWidth = (width?: number) =>
    job.choose({ width: width === undefined ? width : Math.min(Math.abs(Math.round(width)), 1e6) });
  return group(
    text.pictures,
    field("width", text.width, numberInput("width", width, setWidth, String(preview?.width ?? text.none))),
    preview?.width || transpose
      ? field(
          "transpose",
          text.transpose,
          toggle("transpose", transpose, (transpose) => job.choose({ transpose })),
        )
      : nothing,
  );
}

function labels(job: ImportJob) {
  const name = job.source?.labels?.name;
  return group(
    text.labels,
    name
      ? html`<span class="buttons">${name}<button class="quiet" aria-label=${text.removeLabels} @click=${() => job.setLabels(undefined)}>×</button></span>`
      : fileButton(text.addLabels, (file) => job.setLabels(file)),
  );
}

export function optionsView(job: ImportJob, review: FileReview) {
  const { name = "", origin } = job.source ?? {};
  if (origin && "pictures" in origin) {
    const change = (part: Partial<PictureChoices>) =>
      job.open(name, { ...origin, choices: { ...origin.choices, ...part } }, job.choices);
    const sides = SIDES.map((side) => [side, text.pixels(side)] as const);
    return [
      group(
        text.pictures,
        field(
          "side",
          text.side,
          select("side", sides, origin.choices.side, (side) => change({ side })),
        ),
        field(
          "dark",
          text.darkIsLit,
          toggle("dark", origin.choices.darkIsLit, (darkIsLit) => change({ darkIsLit })),
        ),
      ),
      values(job, review),
    ];
  }
  if (origin && "drawn" in origin) return nothing;
  const isImages = review.description.shape?.length === 3;
  return [
    isImages ? nothing : layout(job, review),
    values(job, review),
    isImages ? nothing : filters(job, review),
    isEdgeList(review.description) ? nothing : shape(job, review),
    labels(job),
  ];
}
