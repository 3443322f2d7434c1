import "../draw/chart.ts";
import { html } from "lit";
import type { ChartContent, Line } from "../draw/chart.ts";
import type { SeriesName, Snapshot } from "../run/snapshot.ts";
import { percent, signedNumber } from "../text/format.ts";
import { curveText as text } from "../text/panels.ts";
import { stageNames } from "../text/phases.ts";
import { frame, type Panel } from "./panel.ts";

type Style = Omit<Line, "name" | "points">;

function lines({ series }: Snapshot, styles: Partial<Record<SeriesName, Style>>): Line[] {
  return (Object.entries(styles) as [SeriesName, Style][]).flatMap(([name, style]) => {
    const points = series[name];
    return points ? [{ name: text.series[name], points, ...style }] : [];
  });
}

function chart(name: string, title: string, content: Omit<ChartContent, "description">, caption?: string) {
  const latest = ({ points }: Line) => {
    const value = points.at(-1)?.[1] ?? 0;
    return content.percent ? percent(value) : signedNumber(value, 2);
  };
  const entry = (line: Line) => html`<li>
    <i class="stroke" style="border-top: 0.2em ${line.dashed ? "dashed" : "solid"} var(--${line.colour})"></i>
    ${line.name} <b>${latest(line)}</b>
  </li>`;
  const description = `${title}: ${content.lines.map((line) => `${line.name} ${latest(line)}`).join("; ")}`;
  return frame(
    { name: `curve ${name}`, title, aside: html`<ul class="legend">${content.lines.map(entry)}</ul>`, caption },
    html`<hb-chart .content=${{ ...content, description }}></hb-chart>`,
  );
}

export const errorCurve: Panel = ({ snapshot }) =>
  chart("error", text.errorTitle, {
    lines: lines(snapshot, { dataError: { colour: "second" }, cleanError: { colour: "first" } }),
    xLabel: text.steps,
    yLabel: text.wrongPixels,
    xAtLeast: 30,
    percent: true,
    stretches: snapshot.marks.map(({ x, name }) => ({ x, name: stageNames[name] ?? name })),
  });

export const objectiveCurve: Panel = ({ snapshot }) =>
  chart(
    "objective",
    text.objectiveTitle,
    {
      lines: lines(snapshot, { objective: { colour: "first" } }),
      xLabel: text.steps,
      yLabel: text.nats,
      xAtLeast: 30,
      stretches: snapshot.marks,
    },
    text.objectiveCaption,
  );

export const likelihoodByFeatures: Panel = ({ snapshot }) => {
  const { exactUpTo = Number.POSITIVE_INFINITY, features, truth } = snapshot;
  const dot = (count: number) => (count > exactUpTo ? "hollow" : "solid");
  const heldOut = { heldOutJoint: { colour: "second", dot }, heldOutMarginal: { colour: "third", dot } } as const;
  const compared = truth ? { plantedJoint: { colour: "muted", dashed: true } } : heldOut;
  return chart(
    "likelihood",
    text.likelihoodTitle,
    {
      lines: lines(snapshot, { trainingJoint: { colour: "first", dot }, ...compared }),
      xLabel: text.features,
      yLabel: text.nats,
      xAtLeast: snapshot.plannedFeatures,
    },
    features.rows > exactUpTo ? text.estimates : undefined,
  );
};
