// The main row: data → hidden bits → features → reconstruction.
import "../draw/bit-grid.ts";
import type { Variable } from "hidden-bits";
import { html } from "lit";
import type { BitGridContent } from "../draw/bit-grid.ts";
import { type ColourMap, chances, signed, signedFor } from "../draw/colours.ts";
import { colourKey, frame, type Panel, type PanelInput } from "../draw/panel.ts";
import { examples, gallery, namedFeatures, reconstructionColours, rowsView } from "../draw/rows.ts";
import { settingOf } from "../protocol/settings.ts";
import type { Matrix, Snapshot } from "../protocol/snapshot.ts";
import { panelText as text } from "./text.ts";

export const hasMissing = ({ data }: Snapshot) => data.values.some(Number.isNaN);

export const data: Panel = (input) => {
  const { snapshot } = input;
  const { title, caption } = text.data;
  return frame(
    { name: "data", title, aside: colourKey(chances, hasMissing(snapshot)), caption: caption(snapshot) },
    examples(input, snapshot.data, caption(snapshot)),
  );
};

/** The variable that was just drawn, or else the one in the inspector. */
function focusOf({ bit, inspection }: Snapshot): Variable | undefined {
  if (!bit) return inspection?.variable;
  const { index, code: feature, layer } = bit;
  return bit.phase === "latents"
    ? { kind: "bit", row: index, feature, layer }
    : { kind: "weight", feature, column: index, layer };
}

export function bitGrid({ snapshot, choices, choose }: PanelInput, bits: Matrix, places: number, layer = 0) {
  const focus = focusOf(snapshot);
  const marked =
    focus?.kind === "bit" && focus.layer === layer
      ? { row: focus.row - snapshot.firstRow, feature: focus.feature }
      : undefined;
  const content: BitGridContent = {
    description: text.latents.description(bits, snapshot.firstRow, choices.selected),
    bits,
    places,
    thumbnails: snapshot.data,
    width: snapshot.width,
    selected: choices.selected,
    marked,
    onPick: (selected, feature) =>
      choose({
        selected,
        sketch: undefined,
        ...(choices.inspected && feature !== undefined && { inspected: "bit", feature, layer }),
      }),
  };
  return html`<hb-bit-grid .content=${content}></hb-bit-grid>`;
}

/** Whether the latest step was one of these phases, in the first layer. */
const isWorkingOn = ({ status }: Snapshot, phases: Snapshot["status"]["phase"][]) =>
  phases.includes(status.phase) && !status.done && (status.model !== "hamming" || status.layer === 0);

export const latents: Panel = (input) => {
  const { snapshot } = input;
  const active = isWorkingOn(snapshot, ["latents", "joint", "e-step", "assign", "grow", "positive"]);
  return frame(
    { name: "latents", title: text.latents.title, caption: text.latents.caption(snapshot), active },
    bitGrid(input, snapshot.latents, snapshot.plannedFeatures),
  );
};

function featureColours({ settings, features }: Snapshot): ColourMap {
  if (settings.model !== "hamming") return signedFor(features.values);
  return settingOf(settings, "kind") === "minimal" ? chances : signed(1);
}

/** The digits do not pin down their bars, so their planted features are no fair comparison. */
const comparable = ({ truth, settings }: Snapshot) => (settings.dataset === "digits" ? undefined : truth);

export const features: Panel = ({ snapshot, choices, choose }) => {
  const [{ latents, width }, focus] = [snapshot, focusOf(snapshot)];
  const [colours, truth] = [featureColours(snapshot), comparable(snapshot)];
  const used = (index: number) =>
    index < latents.columns && latents.values[choices.selected * latents.columns + index] === 1;
  const heading = {
    name: "features",
    title: text.features.title(snapshot),
    caption: text.features.caption(snapshot),
    active: isWorkingOn(snapshot, ["codes", "m-step", "relabel", "search", "update"]),
  };
  if (width === undefined) return frame(heading, namedFeatures(snapshot.features, snapshot.columnNames ?? [], used));
  const found = gallery({
    description: text.features.description(snapshot),
    pictures: snapshot.features,
    width,
    colours,
    places: snapshot.plannedFeatures,
    reference: truth && { pictures: truth.features, names: [text.features.planted, text.features.found] },
    label: (index) => text.features.label(index, truth?.cosines?.[index]),
    outlined: used,
    markedPixel:
      focus?.kind === "weight" && focus.layer === 0 ? { picture: focus.feature, pixel: focus.column } : undefined,
    onPick:
      choices.inspected &&
      ((feature, column = choices.column) => choose({ inspected: "weight", feature, column, layer: 0 })),
  });
  return frame({ ...heading, aside: colourKey(colours) }, found);
};

export const reconstruction: Panel = (input) => {
  const { title, caption } = text.reconstruction;
  const colours = reconstructionColours(input.snapshot, input.snapshot.reconstruction);
  return frame(
    { name: "reconstruction", title, aside: colourKey(colours), caption: caption(input.snapshot) },
    examples(input, input.snapshot.reconstruction, caption(input.snapshot), colours),
  );
};

export const flow: Panel = (input) =>
  html`<div class="flow ${input.snapshot.width ? "" : "table"}">${[data, latents, features, reconstruction].map((panel) => panel(input))}</div>`;

export const generated: Panel = ({ snapshot: { generated: values, width } }) => {
  const { title, caption } = text.generated;
  return frame(
    { name: "generated", title, aside: colourKey(chances), caption },
    values && rowsView({ description: caption, values, width, colours: chances }),
  );
};
