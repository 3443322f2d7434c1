// Clean, noisy and restored pictures with their errors, and a pad to damage one by hand.
import "../draw/sketch-pad.ts";
import { html, nothing } from "lit";
import { chances } from "../draw/colours.ts";
import { colourKey, frame, type Panel, type Tool, type ViewChoices } from "../draw/panel.ts";
import { examples, gallery } from "../draw/rows.ts";
import type { SketchPadContent } from "../draw/sketch-pad.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { hasMissing, reconstructionColours } from "./flow.ts";
import { denoisingText as text } from "./text.ts";

const INKS: Record<Tool, number> = { draw: 1, erase: 0, cover: Number.NaN };
/** The brush is as many pixels wide as a bar of a calculator digit. */
const BRUSH = 2;

function stage(name: "clean" | "noisy" | "restored", pictures: "clean" | "data" | "reconstruction"): Panel {
  return (input) => {
    const { snapshot } = input;
    const error = name === "clean" ? 0 : snapshot.errors?.[name];
    const missing = name === "noisy" && hasMissing(snapshot);
    const aside = error === undefined ? nothing : html`<output class="figure">${text.wrong(error, missing)}</output>`;
    const { title, caption } = text[name];
    const colours = name === "restored" ? reconstructionColours(snapshot) : chances;
    return frame(
      { name: `stage ${name}`, title, aside, caption: html`${caption} ${colourKey(colours, missing)}` },
      examples(input, snapshot[pictures], caption, colours),
    );
  };
}

export const clean = stage("clean", "clean");
export const noisy = stage("noisy", "data");
export const restored = stage("restored", "reconstruction");

/** The picture on the pad: the reader's drawing if there is one, and otherwise the clean version of the picked row. */
export function sketchOf({ clean }: Snapshot, { sketch, selected }: ViewChoices): Float32Array {
  return sketch?.length === clean.columns
    ? sketch
    : clean.values.slice(selected * clean.columns, (selected + 1) * clean.columns);
}

export const sketch: Panel = ({ snapshot, choices, choose }) => {
  const { width, restoredSketch } = snapshot;
  if (width === undefined) return nothing;
  const pixels = sketchOf(snapshot, choices);
  const onChange = (sketch: Float32Array) => choose({ sketch });
  // Picking another row clears the drawing, and its strokes go with it.
  const earlier = (choices.sketch && choices.earlierSketches) || [];
  const onStroke = () => choose({ earlierSketches: [...earlier, choices.sketch] });
  const undo = () => choose({ sketch: earlier.at(-1), earlierSketches: earlier.slice(0, -1) });
  const blank = () => {
    onStroke();
    onChange(new Float32Array(pixels.length));
  };
  const pad: SketchPadContent = {
    description: text.sketch.pad,
    pixels,
    width,
    ink: INKS[choices.tool],
    brush: BRUSH,
    onChange,
    onStroke,
  };
  const result = { values: restoredSketch ?? new Float32Array(), rows: restoredSketch ? 1 : 0, columns: pixels.length };
  const toolButton = (tool: Tool) =>
    html`<button aria-pressed=${tool === choices.tool} @click=${() => choose({ tool })}>${text.sketch.tools[tool]}</button>`;
  return frame(
    { name: "sketch", title: text.sketch.title, caption: text.sketch.caption },
    html`
      <div class="workbench">
        <div class="tools">
          <div class="segments" role="group" aria-label=${text.sketch.brush}>${(Object.keys(INKS) as Tool[]).map(toolButton)}</div>
          <button @click=${undo}>${text.sketch.undo}</button>
          <button @click=${blank}>${text.sketch.blank}</button>
        </div>
        <hb-sketch-pad tabindex="0" role="application" aria-label=${text.sketch.keys} .content=${pad}></hb-sketch-pad>
        <span class="arrow" aria-hidden="true">→</span>
        ${gallery({ description: text.sketch.result, pictures: result, width, colours: reconstructionColours(snapshot), places: 1 })}
      </div>
    `,
  );
};
