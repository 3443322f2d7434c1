// A panel that holds a chart and its legend.
import "./chart.ts";
import { html } from "lit";
import type { Snapshot } from "../protocol/snapshot.ts";
import { percent, signedNumber } from "../util/format.ts";
import type { ChartContent, Line } from "./chart.ts";
import { frame } from "./panel.ts";

/** Makes a line of each named curve that the run has recorded so far. */
export function recordedLines<Name extends string>(
  { series }: Snapshot,
  titles: Record<Name, string>,
  styles: ({ curve: NoInfer<Name> } & Partial<Line> & Pick<Line, "colour">)[],
): Line[] {
  return styles.flatMap(({ curve, ...style }) => {
    const points = series[curve];
    return points ? [{ name: titles[curve], points, ...style }] : [];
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
