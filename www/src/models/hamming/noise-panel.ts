// The two noise rates of each column: as a card for each code of a table, or as two pictures.
import "../../draw/feature-bars.ts";
import { html } from "lit";
import { chances } from "../../draw/colours.ts";
import type { FeatureBarsContent } from "../../draw/feature-bars.ts";
import { colourKey, frame, type PanelInput } from "../../draw/panel.ts";
import { gallery } from "../../draw/rows.ts";
import type { Matrix } from "../../protocol/matrix.ts";
import { plural } from "../../util/format.ts";
import type { HammingSnapshot } from "./protocol.ts";

/** How many columns a card lists at first, and once the panel of codes has been asked for more. */
const LISTED = { few: 6, many: 60 };

const text = {
  title: "Noise rates",
  names: ["Background rate", "Hit rate"],
  meaning: (noun: string) =>
    `A ${noun} is 1 at its background rate unless a code that is on has it, and then at its hit rate.`,
  bars: "Each card lists the columns of one code that have the highest hit rates. A line reads background → hit. Its whole bar is the hit rate, and the first part of it the background rate.",
  pictures: "A pixel that no code has is grey in the second picture.",
};

function cards({ snapshot, choices }: PanelInput<HammingSnapshot>, { values: rates, columns }: Matrix) {
  const { bars: codes = snapshot.features, columnNames = [] } = snapshot;
  const values = codes.values.map((entry, at) => (entry > 0.5 ? (rates[columns + (at % columns)] ?? 0) : 0));
  const size = (code: number) => values.subarray(code * columns, (code + 1) * columns).filter(Boolean).length;
  const content: FeatureBarsContent = {
    cards: Array.from({ length: codes.rows }, (_, code) => ({
      title: `Code ${code + 1}`,
      note: plural(size(code), "column"),
    })),
    values: { ...codes, values },
    baseline: rates,
    columnNames,
    listed: choices.moreColumns ? LISTED.many : LISTED.few,
  };
  return html`<hb-feature-bars .content=${content}></hb-feature-bars>`;
}

export function noisePanel(input: PanelInput<HammingSnapshot>, rates: Matrix) {
  const { width, status } = input.snapshot;
  const heading = { title: text.title, active: !status.done && status.phase === "lambda" };
  if (width === undefined)
    return frame(
      { ...heading, name: "noise cards", caption: `${text.meaning("cell")} ${text.bars}` },
      cards(input, rates),
    );
  const caption = `${text.meaning("pixel")} ${text.pictures}`;
  return frame(
    { ...heading, name: "features", aside: colourKey(chances), caption },
    gallery({
      description: caption,
      pictures: rates,
      width,
      colours: chances,
      label: (index) => text.names[index] ?? "",
    }),
  );
}
