// The drawer for taking work out of the page, and for bringing a saved model back.
import { html, nothing } from "lit";
import { exportPicture, hasDrawing } from "../draw/export-picture.ts";
import { fileButton } from "../draw/panel.ts";
import { SCREENSHOT } from "../draw/screenshot.ts";
import { modelOf } from "../models/index.ts";
import { creditOf } from "../panels/data-text.ts";
import { hasColumnNoise } from "../protocol/settings.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { ExportFormat, TableName } from "../protocol/worker-api.ts";
import type { Runner } from "../run/runner.ts";
import { saveFile } from "../storage/save-file.ts";
import { methodsParagraph } from "./methods.ts";
import type { Side } from "./run-controller.ts";
import { tableTitles, savingText as text } from "./saving-text.ts";
import { playerText } from "./text.ts";

export interface SavingInput {
  runner: Runner;
  snapshot: Snapshot;
  /** The node that contains the panels, of which pictures can be saved. */
  root: ParentNode;
  /** In a comparison, which run `runner` is. */
  sides?: { chosen: Side; choose(side: Side): void };
  /** The step of the run that `runner` is compared with. */
  versusStep?: number;
  link(): string;
  openModel(file: File): void;
  /** Shows that a task is under way, and then its result or why it failed. */
  report(work: Promise<string | undefined>): void;
  message: string | undefined;
}

const PICTURE_SCALE = 2;

const saveAt = (blob: Blob, { settings, position }: Snapshot, name: string, extension: string) =>
  saveFile(
    blob,
    `${settings.own?.name.split(".")[0] ?? settings.dataset} ${settings.model} ${name} step ${position.step}`,
    extension,
  );

/** The name and title of each table or curve that a run can export at present. */
function exportsOf({ settings, features, series }: Snapshot): Map<string, string> {
  const { hasBias, curveTitles } = modelOf(settings);
  const tables: TableName[] = features.rows > 0 ? ["features", "latents", "reconstruction"] : ["reconstruction"];
  if (hasBias) tables.push("bias");
  if (hasColumnNoise(settings)) tables.push("noiseRates");
  return new Map([
    ...tables.map((name) => [name, tableTitles[name]] as const),
    ...Object.keys(series).map((name) => [name, curveTitles[name] ?? name] as const),
  ]);
}

async function pictureOf(panel: HTMLElement, format: "png" | "svg", settings: Snapshot["settings"]): Promise<Blob> {
  if (hasDrawing(panel)) return exportPicture(panel, format, creditOf(settings));
  if (format === "svg") throw new Error(text.picture.onlyText);
  return (await import("modern-screenshot")).domToBlob(panel, { ...SCREENSHOT, scale: PICTURE_SCALE });
}

const group = (title: string, controls: unknown, help: string) =>
  html`<div class="control" role="group" aria-label=${title}><b>${title}</b><div class="buttons">${controls}</div><small>${help}</small></div>`;

export function saving({ runner, snapshot, root, sides, versusStep, link, openModel, report, message }: SavingInput) {
  const chosen = (id: string) => root.querySelector<HTMLSelectElement>(id)?.value ?? "";
  const panels = () => [...root.querySelectorAll<HTMLElement>(sides ? `.side.${sides.chosen} .panel` : ".panel")];
  const button = (label: string, work: () => Promise<string | undefined>) =>
    html`<button @click=${() => report(work())}>${label}</button>`;

  const exports = exportsOf(snapshot);
  const copyLink = () => navigator.clipboard.writeText(link()).then(() => text.link.copied);
  const savedModel = async () =>
    (await runner.ask((worker) => worker.save(versusStep))).saved as Uint8Array<ArrayBuffer>;
  const saveModel = async () =>
    saveAt(new Blob([await savedModel()]), runner.snapshot ?? snapshot, "model", "hiddenbits");
  const saveWithData = async () => {
    const archive = await (await import("../storage/model-file.ts")).modelWithData(
      await savedModel(),
      snapshot.settings,
    );
    return saveAt(archive, runner.snapshot ?? snapshot, "model and data", "zip");
  };
  const hasOwnData = Boolean(snapshot.settings.own ?? snapshot.settings.file);
  const saveNumbers = (format: ExportFormat) => async () => {
    const name = chosen("#numbers");
    return saveAt(
      await runner.ask((worker) => worker.export(name, format)),
      runner.snapshot ?? snapshot,
      exports.get(name) ?? name,
      format,
    );
  };
  const savePicture = (format: "png" | "svg") => async () => {
    const panel = panels()[Number(chosen("#picture"))] as HTMLElement;
    return saveAt(await pictureOf(panel, format, snapshot.settings), snapshot, panel.ariaLabel ?? "", format);
  };
  const methods = methodsParagraph(snapshot, runner.reviews.states);
  const copyMethods = () => navigator.clipboard.writeText(methods).then(() => text.link.copied);
  const sideButton = (side: Side) =>
    html`<button aria-pressed=${side === sides?.chosen} @click=${() => sides?.choose(side)}>${playerText.sides[side]}</button>`;

  return html`<div class="more saving">
    ${sides && group(text.side.title, [sideButton("first"), sideButton("second")], text.side.help)}
    ${group(
      text.link.title,
      html`<input type="text" readonly aria-label=${text.link.title} .value=${link()} @focus=${(event: Event) => (event.target as HTMLInputElement).select()} />
        ${isSecureContext ? button(text.link.copy, copyLink) : nothing}`,
      text.link.help(snapshot),
    )}
    ${group(text.model.title, [button(text.model.save, saveModel), hasOwnData ? button(text.model.withData, saveWithData) : nothing, fileButton(text.model.open, openModel)], hasOwnData ? text.model.helpWithData : text.model.help)}
    ${group(
      text.numbers.title,
      html`<select id="numbers" aria-label=${text.numbers.title}>${[...exports].map(([name, title]) => html`<option value=${name}>${title}</option>`)}</select>
        ${button(text.numbers.csv, saveNumbers("csv"))} ${button(text.numbers.npy, saveNumbers("npy"))}`,
      text.numbers.help(creditOf(snapshot.settings)),
    )}
    ${group(
      text.picture.title,
      html`<select id="picture" aria-label=${text.picture.title}>${panels().map((panel, index) => html`<option value=${index}>${panel.ariaLabel}</option>`)}</select>
        ${button(text.picture.png, savePicture("png"))} ${button(text.picture.svg, savePicture("svg"))}`,
      text.picture.help,
    )}
    ${group(
      text.methods.title,
      html`<textarea readonly rows="3" aria-label=${text.methods.title} .value=${methods}></textarea>
        ${isSecureContext ? button(text.methods.copy, copyMethods) : nothing}`,
      text.methods.help,
    )}
    <p role="status">${message}</p>
  </div>`;
}
