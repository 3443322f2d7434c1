// The figure of a comparison: one chart of every candidate's score, a ranking, and a button that opens the winner.
import type { CandidateScore, ComparisonStep } from "hidden-bits";
import { html, nothing } from "lit";
import type { Line } from "../draw/chart.ts";
import { chart } from "../draw/curves.ts";
import { frame, type PanelInput } from "../draw/panel.ts";
import { modelOf } from "../models/index.ts";
import { dataSettings, onSite, type RunSettings } from "../protocol/settings.ts";
import type { ComparisonFigure } from "../protocol/studies.ts";
import { plural, signedNumber } from "../util/format.ts";

const BASELINE = "means";
/** The classes' colours, less the grey that the baseline has and the yellow that a thin line loses. */
const COLOURS = [0, 1, 2, 3, 4, 5, 8, 9].map((index) => `class-${index}`);

const isLeader = ({ difference, standardError }: Pick<CandidateScore, "difference" | "standardError">) =>
  difference === 0 && standardError === 0;

const text = {
  baseline: "Column means",
  xLabel: "Size: classes, features or codes (log)",
  yLabel: "Nats per hidden cell",
  caption: ({ rows, folds }: ComparisonStep) =>
    `Higher is better. ${plural(rows, "row")} are split into ${folds} folds, and each candidate guesses hidden cells of the rows that it has not seen. A bar is one standard error of the difference from the leader. Hollow candidates fell behind and were dropped.`,
  ranking: "Ranking",
  headings: ["Model", "Size", "Behind the leader"],
  behind: ({ difference, standardError }: CandidateScore) =>
    isLeader({ difference, standardError })
      ? "leads"
      : `${signedNumber(-difference, 4)} ± ${standardError.toFixed(4)}${difference > 0 ? " (ahead on the folds that both have had)" : ""}`,
  waiting: "The first fits are under way…",
  winner: (done: boolean) => (done ? "The winner:" : "The best so far:"),
  rule: "It is the smallest model within a standard error of the leader.",
  nothingFound:
    "No model guesses surely better. Either the rows have no hidden structure that these can find, or there are too few.",
  openAnyway: "Open the next best anyway",
  open: (done: boolean) => (done ? "Open the winner" : "Open the best so far"),
};

const nameOf = ({ family, model }: CandidateScore) =>
  family === BASELINE ? text.baseline : (modelOf({ model }).familyNames?.[family] ?? modelOf({ model }).title);

const sizeOf = ({ family, model, size }: CandidateScore) =>
  family === BASELINE ? "" : plural(size, modelOf({ model }).words.feature);

function byFamily({ candidates }: ComparisonStep): CandidateScore[][] {
  const families = [...new Set(candidates.map(({ family }) => family))];
  return families.map((name) => candidates.filter(({ family }) => family === name).sort((a, b) => a.size - b.size));
}

function lines(report: ComparisonStep): Line[] {
  const sizes = [2, 8, ...report.candidates.filter(({ family }) => family !== BASELINE).map(({ size }) => size)];
  let colours = 0;
  return byFamily(report).map((own): Line => {
    const first = own[0] as CandidateScore;
    const at = (size: number) => own.find((candidate) => candidate.size === size);
    const name = nameOf(first);
    if (first.family === BASELINE)
      return {
        name,
        colour: "muted",
        dashed: true,
        points: [Math.min(...sizes), Math.max(...sizes)].map((size) => [size, first.score]),
      };
    return {
      name,
      colour: COLOURS[colours++ % COLOURS.length] as string,
      points: own.map(({ size, score }) => [size, score]),
      dot: (size) => (at(size)?.dropped ? "hollow" : "solid"),
      error: (size) => at(size)?.standardError ?? 0,
      ringed: report.best?.family === first.family ? report.best.size : undefined,
    };
  });
}

/** A winner among sizes keeps the run's other settings. A winner among models keeps only its data. */
function runOf({ model, size, settings }: CandidateScore, now: RunSettings, ofSizes: boolean): RunSettings {
  const { sizeSetting, labSettings } = modelOf({ model });
  return ofSizes
    ? { ...now, versus: undefined, [sizeSetting]: size }
    : { ...dataSettings(now), model, ...labSettings, ...onSite(settings) };
}

function ranking({ report, ofSizes }: ComparisonFigure, input?: PanelInput) {
  const { best, done } = report;
  if (!best) return html`<p>${text.waiting}</p>`;
  const isBest = ({ family, size }: CandidateScore) => family === best.family && size === best.size;
  const bestOf = (own: CandidateScore[]) => own.find(isBest) ?? own.reduce((a, b) => (b.score > a.score ? b : a));
  // The winner stands for its family, but the leader may be a larger member of the same one.
  const ofEach = new Set([...byFamily(report).map(bestOf), ...report.candidates.filter(isLeader).slice(0, 1)]);
  const listed = ofSizes ? byFamily(report).flat() : [...ofEach].sort((a, b) => b.score - a.score);
  const row = (candidate: CandidateScore) =>
    html`<tr aria-current=${isBest(candidate)}><th scope="row">${nameOf(candidate)}</th><td>${sizeOf(candidate)}</td><td>${text.behind(candidate)}</td></tr>`;
  const foundNothing = best.family === BASELINE;
  const open = input?.openRun;
  const offered = foundNothing ? listed.find(({ family }) => family !== BASELINE) : best;
  return html`<p class="winner">${text.winner(done)} <b>${[nameOf(best), sizeOf(best)].filter(Boolean).join(", ")}</b>. ${!foundNothing ? text.rule : done ? text.nothingFound : nothing}</p>
    ${open && offered ? html`<button class=${done ? "primary" : ""} @click=${() => open(runOf(offered, input.snapshot.settings, ofSizes))}>${foundNothing ? text.openAnyway : text.open(done)}</button>` : nothing}
    <table class="numbers">
      <thead><tr>${text.headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${listed.map(row)}</tbody>
    </table>`;
}

export function drawComparison(figure: ComparisonFigure, input?: PanelInput) {
  const { title, report } = figure;
  const content = { lines: lines(report), xLabel: text.xLabel, yLabel: text.yLabel, xAtLeast: 8, doubling: true };
  return html`<div class="comparison">
    ${chart({ name: "figure", title, caption: text.caption(report), latest: false }, content)}
    ${frame({ name: "ranking", title: text.ranking }, ranking(figure, input))}
  </div>`;
}
