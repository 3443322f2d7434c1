// What the checker found, and the figure that a student's function drove.
import { html, LitElement, nothing, svg, unsafeCSS } from "lit";
import { pixels } from "../draw/pixels.ts";
import type { Value } from "../python/protocol.ts";
import toyStyles from "../styles/toys/index.css?inline";
import { agrees } from "../tasks/agreement.ts";
import { type Finding, isSampled } from "../tasks/checker.ts";
import { parametersOf, tasks } from "../tasks/index.ts";
import type { Case, Drawing } from "../tasks/task.ts";
import { checkerText } from "../tasks/text.ts";
import { bar, key, pathOf, plot } from "../toys/views/parts.ts";
import { percent } from "../util/format.ts";
import { programText as text } from "./text.ts";

const MAX_SHOWN = 300;
const MAX_SHARES = 8;

/** As Python would write it, to so many digits. */
function shown(value: Value | undefined, digits = 4): string {
  if (Array.isArray(value))
    return `[${value
      .slice(0, MAX_SHOWN)
      .map((item) => shown(item, digits))
      .join(", ")}]`.slice(0, MAX_SHOWN);
  return typeof value === "number"
    ? String(Number((Math.abs(value) < 1e-12 ? 0 : value).toPrecision(digits)))
    : String(value ?? "None").slice(0, MAX_SHOWN);
}

const callOf = (name: string, { args }: Case) =>
  html`<pre tabindex="0">${parametersOf(name).map((parameter, index) => `${parameter} = ${shown(args[index])}\n`)}</pre>`;

/** One row for each number, as far as the two have the same shape. `names` are those of its outermost parts. */
function pairsOf(found: Value, wanted: Value, path: string, names: string[] = []): [string, Value, Value][] {
  const isAlike = Array.isArray(found) && Array.isArray(wanted) && found.length === wanted.length;
  return isAlike
    ? wanted.flatMap((item, index) => pairsOf(found[index] ?? null, item, names[index] ?? `${path}[${index}]`))
    : [[path, found, wanted]];
}

/** A sentence of plain text about what the checker found in the function of this name. */
export function sentenceOf(name: string, finding: Finding): string {
  if (finding.kind === "right") return text.agrees(finding.cases.length, finding.cases.some(isSampled));
  if (finding.kind === "wrong") return finding.slip ?? "";
  const { message, piece, line } = finding.failure;
  const said = line ? text.errorAt(message, line, piece === name ? undefined : piece) : message;
  if (message.startsWith("ModuleNotFoundError")) return `${said}. ${checkerText.noModule}`;
  return message.includes("NoneType") ? `${said}. ${checkerText.metNone}` : said;
}

export function findingView(name: string, finding: Finding) {
  if (finding.kind === "right") return nothing;
  if (finding.kind === "error")
    return finding.smallest && html`<p>${text.failedOn}</p>${callOf(name, finding.smallest)}`;
  const row = (label: string, yours: string, exact: string, differs = false) =>
    html`<tr class=${differs ? "differs" : ""}><th scope="row">${label}</th><td>${yours}</td><td>${exact}</td></tr>`;
  const table = (about: string, corner: string, rows: unknown[]) =>
    html`<p>${about}</p>${callOf(name, finding.smallest)}
    <div class="scrolls" tabindex="0"><table><thead><tr>${corner ? html`<th scope="col">${corner}</th>` : html`<td></td>`}<th scope="col">${text.yours}</th><th scope="col">${text.exact}</th></tr></thead><tbody>${rows}</tbody></table></div>`;
  if ("shares" in finding) {
    const telling = [...finding.shares].sort((a, b) => Math.abs(b.found - b.exact) - Math.abs(a.found - a.exact));
    const rows = finding.shares
      .filter((share) => telling.indexOf(share) < MAX_SHARES)
      .map(({ result, found, exact, differs }) => row(shown(result), percent(found), percent(exact), differs));
    return table(checkerText.counted(finding.draws), text.result, rows);
  }
  const { wanted, terms = {} } = finding.smallest;
  return table(text.smallest, "", [
    ...Object.entries(terms).map(([term, value]) => row(term, "", shown(value))),
    ...pairsOf(finding.found, wanted, text.result, tasks[name]?.returns)
      .slice(0, 16)
      .map(([path, yours, exact]) => {
        const differs = !agrees(yours, exact);
        const digits = differs && shown(yours) === shown(exact) ? 8 : 4;
        return row(path, shown(yours, digits), shown(exact, digits), differs);
      }),
  ]);
}

const numbersIn = (values: unknown) => (Array.isArray(values) ? values.slice(0, 1000).map(Number) : []);

function drawingView(drawing: Drawing, description: string) {
  if (drawing.type === "pictures") {
    const picture = (label: string) => (values: number[]) =>
      pixels(label, Float32Array.from(numbersIn(values)), drawing.width);
    return html`<table class="pictures">${Object.entries(drawing.rows).map(
      ([label, rows]) =>
        html`<tr><th scope="row">${label}</th><td>${[rows]
          .flat()
          .slice(0, 10)
          .filter((values) => numbersIn(values).length >= drawing.width)
          .map(picture(label))}</td></tr>`,
    )}</table>`;
  }
  if (drawing.type === "bars") {
    const { labels, exact } = drawing;
    const yours = numbersIn(drawing.yours).map((value) => value || 0);
    const most = Math.max(...exact, ...yours);
    return html`<table class="states"><thead><tr><th scope="col">${drawing.heading ?? text.bits}</th><th scope="col">${text.exact}</th><th scope="col">${text.yours}</th></tr></thead>
      <tbody>${labels.map((label, state) => html`<tr><th scope="row">${label}</th><td>${bar(exact[state] ?? 0, most)}</td><td>${bar(yours[state] ?? 0, most, "second")}</td></tr>`)}</tbody></table>`;
  }
  const { exact, xLabel, yLabel, joined } = drawing;
  const yours = drawing.yours.filter((point) => point.every(Number.isFinite));
  const [across, up] = [exact.map(([x]) => x), [...exact, ...yours].map(([, y]) => y)];
  const [low, high] = [Math.min(...up), Math.max(...up)];
  const margin = 0.06 * (high - low) || 1;
  return html`<div>${plot(
    { description, xLabel, yLabel, x: [Math.min(...across), Math.max(...across)], y: [low - margin, high + margin] },
    (x, y) =>
      svg`<path class="line first" d=${pathOf(exact, x, y)} />${joined ? svg`<path class="line second" d=${pathOf(yours, x, y)} />` : yours.map(([at, value]) => svg`<circle class="dot second" r="4" cx=${x(at)} cy=${y(value)} />`)}`,
  )}${key(["first stroke", text.exact], ["second", text.yours])}</div>`;
}

export class DrivenFigure extends LitElement {
  static override styles = unsafeCSS(toyStyles);

  readonly #drawings: Drawing[];
  readonly #caption: string;

  constructor(drawings: Drawing[], caption: string) {
    super();
    this.#drawings = drawings;
    this.#caption = caption;
  }

  override render() {
    return html`<div class="toy driven"><div class=${this.#drawings.length > 1 ? "panes" : "single"}>${this.#drawings.map((drawing) => drawingView(drawing, this.#caption))}</div><p class="caption">${this.#caption}</p></div>`;
  }
}

customElements.define("hb-driven-figure", DrivenFigure);
