// Panels that show only for some models or data sets.
import { html, nothing } from "lit";
import { chances } from "../draw/colours.ts";
import { colourKey, fileButton, frame, type Panel } from "../draw/panel.ts";
import { examples, namedFeatures, reconstructionColours, rowsView } from "../draw/rows.ts";
import { entryOf } from "../protocol/catalogue.ts";
import { dataNotes, originText } from "./data-text.ts";
import { bitGrid } from "./flow.ts";
import { panelText as text } from "./text.ts";

/** For each upper layer: its hidden bits, its codes, and the reconstruction from it. */
export const layers: Panel = (input) => {
  const { snapshot, choices } = input;
  const { status, width, columnNames } = snapshot;
  const rows = snapshot.upperLayers?.map(({ latents, codes, pictures, reconstruction, lambda }, index) => {
    const [layer, words] = [index + 1, text.layer(index + 2, lambda)];
    const working = (phase: string) =>
      status.model === "hamming" && status.layer === layer && status.phase === phase && !status.done;
    const [pictured, rebuilt] = [pictures, reconstruction].map((values) => reconstructionColours(snapshot, values)) as [
      typeof chances,
      typeof chances,
    ];
    const beneath = Array.from({ length: codes.columns }, (_, code) => String(code + 1));
    const used = (code: number) => latents.values[choices.selected * latents.columns + code] === 1;
    const rowNames = Array.from({ length: codes.rows }, (_, code) => String(code + 1));
    return html`<div class="flow upper ${width ? "" : "table"}">
      ${frame({ name: "latents", ...words.latents, active: working("latents") }, bitGrid(input, latents, latents.columns, layer))}
      ${frame({ name: "features", ...words.codes, active: working("codes") }, namedFeatures(codes, beneath, used))}
      ${frame(
        { name: "features", ...words.pictures, aside: colourKey(pictured) },
        rowsView({
          description: words.pictures.caption,
          values: pictures,
          width,
          columnNames,
          rowNames,
          colours: pictured,
        }),
      )}
      ${frame({ name: "reconstruction", ...words.reconstruction, aside: colourKey(rebuilt) }, examples(input, reconstruction, words.reconstruction.caption, rebuilt))}
    </div>`;
  });
  return rows?.length ? html`<div class="stack">${rows}</div>` : nothing;
};

export const chains: Panel = ({ snapshot: { chains: values, width, columnNames, status } }) =>
  values
    ? frame(
        { name: "chains", ...text.chains, active: status.phase === "negative" },
        rowsView({ description: text.chains.caption, values, width, columnNames, colours: chances }),
      )
    : nothing;

/** Where the data comes from. For a data set that is not shipped, the way to open the real one. */
export const origin: Panel = ({ snapshot: { settings, rows }, openFile }) => {
  const [entry, { own, file }] = [entryOf(settings), settings];
  if (own) {
    return html`<p class="origin">
      <b>${originText.own(own)}</b> ${dataNotes.own} ${rows < own.rows ? originText.spread(rows) : nothing}
      <a href="#data?change=${own.id}">${originText.change}</a>
    </p>`;
  }
  if (!("fitted" in entry)) return html`<p class="origin">${dataNotes[settings.dataset]}</p>`;
  return html`<p class="origin">
    <b>${file ? originText.real(file.name) : originText.simulated}</b> ${dataNotes[settings.dataset]}
    <a href=${entry.address} target="_blank" rel="noreferrer">${new URL(entry.address).host}</a>.
    ${fileButton(originText.open, openFile)}
  </p>`;
};

export const shipped: Panel = ({ snapshot: { truth, columnNames } }) =>
  truth && columnNames
    ? frame(
        { name: "shipped", ...text.shipped },
        namedFeatures(truth.features, columnNames, () => false),
      )
    : nothing;
