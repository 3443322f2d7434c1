// The "Look closer" panel: a button for each study that applies to the run, and the figures of the chosen one.
import { html, nothing } from "lit";
import type { Line } from "../draw/chart.ts";
import { type ColourMap, chances, classColour, signed } from "../draw/colours.ts";
import { chart } from "../draw/curves.ts";
import { lazily } from "../draw/lazy.ts";
import { colourKey, fileButton, frame, type Panel, type PanelInput } from "../draw/panel.ts";
import { heatmap, rowsView } from "../draw/rows.ts";
import type { StudyButton } from "../models/common/descriptor.ts";
import { modelOf } from "../models/index.ts";
import type { Matrix } from "../protocol/matrix.ts";
import type { Figure } from "../protocol/studies.ts";
import { studyText as text } from "./text.ts";

const LINE_COLOURS = ["first", "second", "third", "accent"];

function coloursFor({ values }: Matrix, isSigned = false): ColourMap {
  const sizes = values.map((value) => Math.abs(value) || 0).sort();
  // With thousands of weights, the scale ends at the 99th percentile, or a few extreme ones would leave the rest pale.
  const largest = sizes[isSigned && sizes.length > 5000 ? Math.floor(0.99 * sizes.length) : sizes.length - 1] ?? 0;
  const limit = Number(largest.toPrecision(2)) || 1;
  return isSigned ? signed(limit) : { ...chances, high: limit };
}

const comparisonFigure = lazily(() => import("./comparison.ts"));

export function drawFigure(figure: Figure, input?: PanelInput) {
  if (figure.type === "comparison") return comparisonFigure(() => input?.choose({}))?.drawComparison(figure, input);
  const { title, caption } = figure;
  if ("series" in figure) {
    const scatter = figure.type === "scatter";
    const lines = figure.series.map((series, index): Line => {
      const colour = scatter ? classColour(index) : (LINE_COLOURS[index] ?? "muted");
      return { ...series, colour, dot: scatter || series.points.length <= 40 ? () => "solid" : undefined };
    });
    return chart({ name: "figure", title, caption, latest: false }, { ...figure, lines, scatter, xAtLeast: 0 });
  }
  const colours = figure.type === "rows" && !figure.signed ? chances : coloursFor(figure.values, figure.signed);
  const content = { ...figure, colours, description: `${title}. ${caption ?? ""}` };
  return frame(
    { name: "figure", title, caption, aside: colourKey(colours) },
    figure.type === "rows" ? rowsView(content) : heatmap(content),
  );
}

/** Shows some figures of the present study, without the buttons. Lessons use it. */
export const figures: Panel = ({ study, choices }) => {
  const shown = choices.figures?.flatMap((index) => study?.figures[index] ?? []) ?? [];
  return shown.length > 0
    ? html`<div class="studies"><div class="figures">${shown.map((figure) => drawFigure(figure))}</div></div>`
    : nothing;
};

/** The comparison of every model by itself, with a button that begins it if the player has not. */
export const comparison: Panel = (input) => {
  const { snapshot, study, studyTrouble, beginStudy, openRun } = input;
  const toLab = openRun && html`<button @click=${() => openRun(snapshot.settings)}>${text.toLab}</button>`;
  if (studyTrouble) return html`<div class="studies"><p class="notice" role="alert">${studyTrouble} ${toLab}</p></div>`;
  return html`<div class="studies">
    ${study ? html`<div class="figures">${study.figures.map((figure) => drawFigure(figure, input))}</div>` : html`<div><button @click=${() => beginStudy("models")}>${text.compare}</button></div>`}
  </div>`;
};

export const studies: Panel = (input) => {
  const { snapshot, study, studyTrouble, beginStudy } = input;
  const buttons = modelOf(snapshot.settings).studies;
  const offered = Object.entries(buttons).filter(([, { applies }]) => applies?.(snapshot.settings) ?? true);
  const { question, fileLabel } = (study && buttons[study.name]) ?? {};
  const begin = (name: string, event: Event) => {
    const section = (event.target as HTMLElement).closest("section");
    beginStudy(name);
    // On the site, the figures are scrolled into view. An embed is in view already, and must not scroll its host's
    // page.
    const { host } = (event.target as HTMLElement).getRootNode() as ShadowRoot;
    if (!host.hasAttribute("boxed")) requestAnimationFrame(() => section?.scrollIntoView({ block: "nearest" }));
  };
  const button = ([name, { label }]: [string, StudyButton]) =>
    html`<button aria-pressed=${name === study?.name} @click=${(event: Event) => begin(name, event)}>${label}</button>`;
  return html`<section class="studies" aria-label=${text.title}>
    <div class="choices"><h2>${text.title}</h2>${offered.map(button)}</div>
    <p class="caption" role="status">${study ? html`<b>${question}</b> ${text.progress(study)}` : text.invitation}</p>
    ${studyTrouble && html`<p class="notice" role="alert">${studyTrouble}</p>`}
    ${study && fileLabel ? html`<div>${fileButton(fileLabel, (file) => beginStudy(study.name, file))}</div>` : nothing}
    ${study ? html`<div class="figures">${study.figures.map((figure) => drawFigure(figure, input))}</div>` : nothing}
  </section>`;
};
