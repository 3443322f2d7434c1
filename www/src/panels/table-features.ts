// A table's features: each one's strongest columns, how many rows use it, and how sure it is.
import "../draw/feature-bars.ts";
import type { FeatureStability, StabilityStep } from "hidden-bits";
import { html, nothing } from "lit";
import type { FeatureBarsContent } from "../draw/feature-bars.ts";
import { frame, type Panel, type PanelInput } from "../draw/panel.ts";
import { focusOf } from "../draw/rows.ts";
import { modelOf } from "../models/index.ts";
import { capitalised, count, percent, plural, pluralOf } from "../util/format.ts";
import { panelText } from "./text.ts";

/** How many columns a card lists at first, and on request. */
const LISTED = { few: 8, many: 60 };

const text = {
  usage: (used: number, rows: number) => `${plural(used, "row")} (${percent(used / rows, 0)})`,
  stability: ({ cosine, stable }: FeatureStability) => `${stable ? "" : "unstable: "}cosine ${cosine.toFixed(2)}`,
  bars: (what: string, listed: number, columns: number) =>
    `Each bar is ${what}${listed < columns ? `, for the ${listed} strongest of ${count(columns)} columns and their ties` : ""}.`,
  intervals: ({ source, draws, done }: StabilityStep) =>
    `Lines are 90% intervals from ${count(draws)} ${source === "posterior" ? "posterior samples of one chain" : "refits to resampled rows"}${done ? "" : " so far"}. A mean cosine with those of under 0.85 is marked unstable.`,
  later: "Intervals follow when the fit ends.",
  working: "Working out the intervals…",
  ask: "Find intervals",
  more: "More columns",
  none: "There are none yet.",
};

const featureBars = (content: FeatureBarsContent) => html`<hb-feature-bars .content=${content}></hb-feature-bars>`;

function aboutIntervals({ snapshot, reviews: { stability } }: PanelInput) {
  if (stability?.result) return text.intervals(stability.result);
  return html`<span class="hint">${stability ? (stability.problem ?? text.working) : snapshot.status.done ? nothing : text.later}</span>`;
}

export const tableFeatures = (input: PanelInput, active: boolean) => {
  const { snapshot, choices, choose, reviews } = input;
  const { bars: values = snapshot.features, latents, rows, table, status } = snapshot;
  const { words } = modelOf(snapshot.settings);
  const draws = reviews.stability?.result;
  const listed = choices.moreColumns ? LISTED.many : LISTED.few;
  const focus = focusOf(snapshot);
  const cards = Array.from({ length: values.rows }, (_, feature) => {
    const [used, held] = [table?.usage[feature], draws?.features[feature]];
    return {
      title: `${capitalised(words.feature)} ${feature + 1}`,
      note: used === undefined ? undefined : text.usage(used, rows),
      stability: held && { text: text.stability(held), stable: held.stable },
      used: latents.values[choices.selected * latents.columns + feature] === 1,
    };
  });
  const aside = html`<span class="tools buttons">
    ${status.done && !reviews.stability ? html`<button @click=${() => choose({ wantsIntervals: true })}>${text.ask}</button>` : nothing}
    ${values.columns > LISTED.few ? html`<button aria-pressed=${Boolean(choices.moreColumns)} @click=${() => choose({ moreColumns: !choices.moreColumns })}>${text.more}</button>` : nothing}
  </span>`;
  const caption =
    values.rows === 0 ? text.none : html`${text.bars(words.bars, listed, values.columns)} ${aboutIntervals(input)}`;
  return frame(
    { name: "features cards", title: capitalised(pluralOf(words.feature)), aside, caption, active },
    featureBars({
      cards,
      values,
      intervals: draws?.intervals,
      columnNames: snapshot.columnNames ?? [],
      listed,
      marked: focus?.kind === "weight" && !focus.layer ? focus : undefined,
      onPick: choices.inspected && ((feature, column) => choose({ inspected: "weight", feature, column, layer: 0 })),
    }),
  );
};

/** The features that we fitted to a real file, which is not shipped. */
export const shippedFeatures: Panel = ({ snapshot: { truth, columnNames = [] } }) => {
  if (!truth) return nothing;
  const cards = Array.from({ length: truth.features.rows }, (_, feature) => ({ title: `Feature ${feature + 1}` }));
  return frame(
    { name: "shipped cards", ...panelText.shipped },
    featureBars({ cards, values: truth.features, columnNames, listed: LISTED.few }),
  );
};
