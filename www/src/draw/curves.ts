import "./chart.ts";
import { html, nothing } from "lit";
import { stageNames } from "../models/hamming/phases.ts";
import { curveText as text } from "../panels/text.ts";
import type { SeriesName, Snapshot } from "../protocol/snapshot.ts";
import { percent, signedNumber } from "../util/format.ts";
import type { ChartContent, Line } from "./chart.ts";
import { frame, type Panel } from "./panel.ts";

type Style = Omit<Line, "name" | "points">;

function lines({ series }: Snapshot, styles: Partial<Record<SeriesName, Style>>): Line[] {
  return (Object.entries(styles) as [SeriesName, Style][]).flatMap(([name, style]) => {
    const points = series[name];
    return points ? [{ name: text.series[name], points, ...style }] : [];
  });
}

interface Heading {
  name: string;
  title: string;
  caption?: string;
  /** Whether the legend gives each line's latest value. */
  latest?: boolean;
}

export function chart({ latest = true, ...heading }: Heading, content: Omit<ChartContent, "description">) {
  const reading = ({ points }: Line) => {
    const value = points.at(-1)?.[1] ?? 0;
    return !latest ? "" : content.percent ? percent(value) : signedNumber(value, 2);
  };
  const entry = (line: Line) => html`<li>
    <i class=${content.scatter ? "dot" : line.dashed ? "stroke dashed" : "stroke"} style="color: var(--${line.colour})"></i>
    ${line.name} <b>${reading(line)}</b>
  </li>`;
  const named = content.lines.filter(({ name }) => name !== "");
  const description = `${heading.title}: ${named.map((line) => `${line.name} ${reading(line)}`).join("; ")}`;
  return frame(
    { ...heading, name: `curve ${heading.name}`, aside: html`<ul class="legend">${named.map(entry)}</ul>` },
    html`<hb-chart .content=${{ ...content, description }}></hb-chart>`,
  );
}

export const errorCurve: Panel = ({ snapshot }) => {
  if (!snapshot.series.dataError) return nothing;
  return chart(
    { name: "error", title: text.errorTitle },
    {
      lines: lines(snapshot, { dataError: { colour: "second" }, cleanError: { colour: "first" } }),
      xLabel: text.steps,
      yLabel: text.wrongPixels(snapshot),
      xAtLeast: 30,
      percent: true,
      regions: snapshot.marks.map(({ x, name }) => ({ x, name: stageNames[name] ?? name })),
    },
  );
};

export const objectiveCurve: Panel = ({ snapshot }) => {
  if (!snapshot.series.objective) return nothing;
  return chart(
    { name: "objective", title: text.objectiveTitle, caption: text.objectiveCaption(snapshot) },
    {
      lines: lines(snapshot, { objective: { colour: "first" } }),
      xLabel: text.steps,
      yLabel: text.nats,
      xAtLeast: 30,
      regions: snapshot.marks,
    },
  );
};

export const likelihoodByFeatures: Panel = ({ snapshot }) => {
  const { exactUpTo, features, series } = snapshot;
  if (exactUpTo === undefined) return nothing;
  const dot = (count: number) => (count > exactUpTo ? "hollow" : "solid");
  const heldOut = { heldOutJoint: { colour: "second", dot }, heldOutMarginal: { colour: "third", dot } } as const;
  const compared = series.plantedJoint ? { plantedJoint: { colour: "muted", dashed: true } } : heldOut;
  const caption = series.plantedJoint ? undefined : text.likelihoodCaption(snapshot, features.rows > exactUpTo);
  return chart(
    { name: "likelihood", title: text.likelihoodTitle, caption },
    {
      lines: lines(snapshot, { trainingJoint: { colour: "first", dot }, ...compared }),
      xLabel: text.features,
      yLabel: text.nats,
      xAtLeast: snapshot.plannedFeatures,
    },
  );
};

export const likelihoodByEpoch: Panel = ({ snapshot }) => {
  const { epochs } = snapshot;
  if (!epochs) return nothing;
  const style: Style = { colour: "third", dot: () => (epochs.exact ? "solid" : "hollow") };
  return chart(
    { name: "likelihood", title: text.likelihoodTitle, caption: text.likelihoodCaption(snapshot, !epochs.exact) },
    {
      lines: lines(snapshot, { trainingMarginal: style, heldOutMarginal: style }),
      xLabel: text.epochs,
      yLabel: text.nats,
      xAtLeast: epochs.planned,
    },
  );
};
