// The panels that only the Hamming Machine has: its error curve, its noise rates and its upper layers.
import type { HammingStep } from "hidden-bits";
import { html, nothing } from "lit";
import { chances, chancesFor, signed } from "../../draw/colours.ts";
import { chart, recordedLines } from "../../draw/curves.ts";
import { lazily } from "../../draw/lazy.ts";
import { colourKey, frame, type Panel, type PanelInput } from "../../draw/panel.ts";
import { bitGrid, examples, heatmap, rowsView } from "../../draw/rows.ts";
import { cellNoun } from "../../draw/text.ts";
import type { Matrix } from "../../protocol/matrix.ts";
import { settingOf } from "../../protocol/settings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { numberedNames } from "../../util/format.ts";
import { curveText } from "../common/text.ts";
import { stageNames } from "./algorithm.ts";
import type { HammingCurve, HammingSnapshot, UpperLayer } from "./protocol.ts";

export const curveTitles: Record<HammingCurve, string> = {
  dataError: "Current state against the data",
  cleanError: "Reconstruction against the clean rows",
};

const text = {
  error: "Error",
  wrongCells: (snapshot: Snapshot) => `Wrong ${cellNoun(snapshot)}s (log)`,
  layer: (number: number, lambda: number) => ({
    latents: {
      title: `Layer ${number}: hidden bits`,
      caption: `They explain layer ${number - 1}’s bits, with λ = ${lambda.toFixed(2)}.`,
    },
    codes: {
      title: `Layer ${number}: codes`,
      caption: `The codes of layer ${number - 1} that each one calls on. A dot marks those of the picked row.`,
    },
    pictures: { title: "Its codes as data", caption: "What each code makes on its own." },
    reconstruction: { title: `From layer ${number}`, caption: "The layers beneath are averaged out." },
  }),
};

/** The machine's probabilities stay between σ(−λf) and σ(λf), so a scale from 0 to 1 would leave its pictures dim. */
export const probabilityColours = ({ values }: Matrix) => chancesFor(values);

export const codeColours = ({ settings }: Snapshot) =>
  settingOf(settings, "kind") === "minimal" ? chances : signed(1);

export const errorCurve: Panel<HammingSnapshot> = ({ snapshot }) =>
  chart(
    { name: "error", title: text.error },
    {
      lines: recordedLines(snapshot, curveTitles, [
        { curve: "dataError", colour: "second" },
        { curve: "cleanError", colour: "first" },
      ]),
      xLabel: curveText.steps,
      yLabel: text.wrongCells(snapshot),
      xAtLeast: 30,
      percent: true,
      stretches: snapshot.marks.map(({ x, name }) => ({ x, name: stageNames[name] ?? name })),
    },
  );

const noisePanel = lazily(() => import("./noise-panel.ts"));

export const noiseRates: Panel<HammingSnapshot> = (input) => {
  const rates = input.snapshot.extra.noiseRates;
  return (rates && noisePanel(() => input.choose({}))?.noisePanel(input, rates)) ?? nothing;
};

/** One upper layer as a row of panels. Layers count from 0 here, and from 1 on the page. */
function layerRow(input: PanelInput<HammingSnapshot>, upper: UpperLayer, layer: number) {
  const { status, width, columnNames } = input.snapshot;
  const { latents, codes, pictures, reconstruction, lambda } = upper;
  const words = text.layer(layer + 1, lambda);
  const isActive = (phase: HammingStep["phase"]) => status.layer === layer && status.phase === phase && !status.done;
  const isUsed = (code: number) => latents.values[input.choices.selected * latents.columns + code] === 1;
  const rowNames = numberedNames(codes.rows).map((name, code) => (isUsed(code) ? `• ${name}` : name));
  const pictureColours = probabilityColours(pictures);
  const reconstructionColours = probabilityColours(reconstruction);
  const picturesView = rowsView({
    description: words.pictures.caption,
    values: pictures,
    width,
    columnNames,
    rowNames: numberedNames(codes.rows),
    colours: pictureColours,
  });
  const reconstructionView = examples(input, reconstruction, words.reconstruction.caption, reconstructionColours);
  return html`<div class="flow upper ${width ? "" : "table"}">
    ${frame({ name: "latents", ...words.latents, active: isActive("latents") }, bitGrid(input, latents, latents.columns, layer))}
    ${frame({ name: "features", ...words.codes, active: isActive("codes") }, heatmap({ description: words.codes.caption, values: codes, colours: codeColours(input.snapshot), rowNames }))}
    ${frame({ name: "features", ...words.pictures, aside: colourKey(pictureColours) }, picturesView)}
    ${frame({ name: "reconstruction", ...words.reconstruction, aside: colourKey(reconstructionColours) }, reconstructionView)}
  </div>`;
}

export const layers: Panel<HammingSnapshot> = (input) => {
  const rows = input.snapshot.extra.upperLayers.map((upper, index) => layerRow(input, upper, index + 1));
  return rows.length > 0 ? html`<div class="stack">${rows}</div>` : nothing;
};
