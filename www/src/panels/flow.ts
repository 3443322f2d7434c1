// The main row: data → hidden bits → features → reconstruction.
import "../draw/bit-grid.ts";
import "../draw/gallery.ts";
import { html } from "lit";
import type { BitGridContent } from "../draw/bit-grid.ts";
import { type ColourMap, chances, chancesFor, signed, signedFor } from "../draw/colours.ts";
import type { GalleryContent } from "../draw/gallery.ts";
import { settingOf } from "../run/settings.ts";
import type { Matrix, Snapshot } from "../run/snapshot.ts";
import { panelText as text } from "../text/panels.ts";
import { colourKey, frame, type Panel, type PanelInput } from "./panel.ts";

export const gallery = (content: GalleryContent) => html`<hb-gallery .content=${content}></hb-gallery>`;

/** The shown rows in some form, with the selected one outlined. */
export function examples(
  { snapshot, choices, choose }: PanelInput,
  pictures: Matrix,
  description: string,
  colours = chances,
) {
  const outlined = (index: number) => index === choices.selected;
  const onPick = (selected: number) => choose({ selected, sketch: undefined });
  return gallery({ description, pictures, width: snapshot.width, colours, outlined, onPick });
}

export const hasMissing = ({ settings }: Snapshot) => settingOf(settings, "missing") > 0;

/** A Hamming Machine's chances never pass σ(±λ f), so the full map would leave its pictures dim. */
export const reconstructionColours = ({ settings, reconstruction }: Snapshot) =>
  settings.model === "hamming" ? chancesFor(reconstruction.values) : chances;

const data: Panel = (input) => {
  const { snapshot } = input;
  const { title, caption } = text.data;
  return frame(
    { name: "data", title, aside: colourKey(chances, hasMissing(snapshot)), caption: caption(snapshot) },
    examples(input, snapshot.data, caption(snapshot)),
  );
};

const latents: Panel = ({ snapshot, choices, choose }) => {
  const { bit, status } = snapshot;
  const content: BitGridContent = {
    description: text.latents.description(snapshot, choices.selected),
    bits: snapshot.latents,
    places: snapshot.plannedFeatures,
    thumbnails: snapshot.data,
    width: snapshot.width,
    selected: choices.selected,
    marked: bit?.phase === "latents" ? { row: bit.index - snapshot.firstRow, feature: bit.code } : undefined,
    onPick: (selected) => choose({ selected, sketch: undefined }),
  };
  const active = ["latents", "e-step", "grow"].includes(status.phase) && !status.done;
  return frame(
    { name: "latents", title: text.latents.title, caption: text.latents.caption(snapshot), active },
    html`<hb-bit-grid .content=${content}></hb-bit-grid>`,
  );
};

function featureColours({ settings, features }: Snapshot): ColourMap {
  if (settings.model !== "hamming") return signedFor(features.values);
  return settingOf(settings, "kind") === "minimal" ? chances : signed(1);
}

/** The digits do not pin down their bars, so their planted features are no fair comparison. */
const comparable = ({ truth, settings }: Snapshot) => (settings.dataset === "digits" ? undefined : truth);

export const features: Panel = ({ snapshot, choices }) => {
  const { bit, status, latents, width, plannedFeatures } = snapshot;
  const [colours, truth] = [featureColours(snapshot), comparable(snapshot)];
  const found = gallery({
    description: text.features.description(snapshot),
    pictures: snapshot.features,
    width,
    colours,
    places: plannedFeatures,
    reference: truth && { pictures: truth.features, names: [text.features.planted, text.features.found] },
    label: (index) => text.features.label(index, truth?.cosines?.[index]),
    outlined: (index) => index < latents.columns && latents.values[choices.selected * latents.columns + index] === 1,
    markedPixel: bit?.phase === "codes" ? { picture: bit.code, pixel: bit.index } : undefined,
  });
  return frame(
    {
      name: "features",
      title: text.features.title(snapshot),
      aside: colourKey(colours),
      caption: text.features.caption(snapshot),
      active: ["codes", "m-step", "relabel", "search"].includes(status.phase) && !status.done,
    },
    found,
  );
};

const reconstruction: Panel = (input) => {
  const { title, caption } = text.reconstruction;
  const colours = reconstructionColours(input.snapshot);
  return frame(
    { name: "reconstruction", title, aside: colourKey(colours), caption: caption(input.snapshot) },
    examples(input, input.snapshot.reconstruction, caption(input.snapshot), colours),
  );
};

export const flow: Panel = (input) =>
  html`<div class="flow">${[data, latents, features, reconstruction].map((panel) => panel(input))}</div>`;

export const generated: Panel = ({ snapshot: { generated: pictures, width } }) => {
  const { title, caption } = text.generated;
  return frame(
    { name: "generated", title, aside: colourKey(chances), caption },
    pictures && gallery({ description: caption, pictures, width, colours: chances }),
  );
};
