// A small data set, drawn by hand.
import "../draw/sketch-pad.ts";
import { html, nothing } from "lit";
import { chances } from "../draw/colours.ts";
import { gallery } from "../draw/rows.ts";
import type { SketchPadContent } from "../draw/sketch-pad.ts";
import { denoisingText } from "../panels/text.ts";
import type { ImportOrigin } from "../protocol/import.ts";
import { SharedRecord } from "../storage/shared-record.ts";
import { field, select } from "./fields.ts";
import { drawingText as text } from "./text.ts";

const WIDTHS = [5, 8, 12, 16];
const COPIES = [1, 10, 30, 100];
const MAX_PICTURES = 40;
const INKS = { draw: 1, erase: 0 };

export class Drawing {
  readonly #changed: () => void;
  readonly #kept = new SharedRecord("drawing", { changed: () => this.#showKept() });
  #width = 8;
  #pictures: Float32Array[] = [new Float32Array(64)];
  #current = 0;
  #tool: keyof typeof INKS = "draw";
  #copies = 30;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  #showKept(): void {
    if (!this.#kept.value) return;
    this.#width = this.#kept.value.width;
    this.#pictures = this.#kept.value.pictures;
    this.#current = Math.min(this.#current, this.#pictures.length - 1);
    this.#changed();
  }

  #set(pictures: Float32Array[], current = this.#current): void {
    this.#pictures = pictures.length > 0 ? pictures : [new Float32Array(this.#width ** 2)];
    this.#current = Math.min(current, this.#pictures.length - 1);
    this.#kept.set({ version: 1, width: this.#width, pictures: this.#pictures });
    this.#changed();
  }

  /** Changes the size of the pictures, and resamples what has been drawn. */
  #resize(width: number): void {
    const old = this.#width;
    const source = (place: number) => Math.floor(((place + 0.5) * old) / width);
    const resampled = (picture: Float32Array) =>
      new Float32Array(width ** 2).map(
        (_, pixel) => picture[source(Math.floor(pixel / width)) * old + source(pixel % width)] ?? 0,
      );
    this.#width = width;
    this.#set(this.#pictures.map(resampled));
  }

  get #drawn(): Float32Array[] {
    return this.#pictures.filter((picture) => picture.includes(1));
  }

  get origin(): ImportOrigin {
    const rows = Array.from({ length: this.#copies }, () => this.#drawn).flat();
    return {
      drawn: Float32Array.from(rows.flatMap((row) => [...row])),
      shape: [rows.length, this.#width, this.#width],
    };
  }

  view(use: () => void) {
    const width = this.#width;
    const pictures = this.#pictures;
    const current = this.#current;
    const pixels = pictures[current] as Float32Array;
    const onChange = (drawn: Float32Array) =>
      this.#set(pictures.map((old, index) => (index === current ? drawn : old)));
    const pad: SketchPadContent = {
      description: text.pad(current),
      pixels,
      width,
      ink: INKS[this.#tool],
      brush: 1,
      onChange,
    };
    const all = {
      values: Float32Array.from(pictures.flatMap((picture) => [...picture])),
      rows: pictures.length,
      columns: width ** 2,
    };
    const tool = (name: keyof typeof INKS) => {
      const pick = () => {
        this.#tool = name;
        this.#changed();
      };
      return html`<button aria-pressed=${name === this.#tool} @click=${pick}>${text.tools[name]}</button>`;
    };
    const add = (label: string, picture: Float32Array) =>
      html`<button ?disabled=${pictures.length >= MAX_PICTURES} @click=${() => this.#set([...pictures, picture], pictures.length)}>${label}</button>`;
    const setCopies = (copies: number) => {
      this.#copies = copies;
      this.#changed();
    };
    const numbers = pictures.map((_, index) => [index, String(index + 1)] as const);
    return html`
      <div class="group">
        <div class="buttons">${tool("draw")}${tool("erase")}</div>
        <div class="buttons">
          ${add(text.add, new Float32Array(width ** 2))} ${add(text.duplicate, pixels)}
          <button @click=${() => this.#set(pictures.filter((_, index) => index !== current))}>${text.remove}</button>
        </div>
        ${field(
          "current",
          text.current,
          select("current", numbers, current, (index) => this.#set(pictures, index)),
        )}
        ${field(
          "size",
          text.size,
          select(
            "size",
            WIDTHS.map((side) => [side, `${side} × ${side}`] as const),
            width,
            (side) => this.#resize(side),
          ),
        )}
        ${field(
          "copies",
          text.copies,
          select(
            "copies",
            COPIES.map((copies) => [copies, String(copies)] as const),
            this.#copies,
            setCopies,
          ),
        )}
      </div>
      <div class="easel">
        <hb-sketch-pad tabindex="0" role="application" aria-label=${denoisingText.sketch.keys} .content=${pad}></hb-sketch-pad>
        ${gallery({
          description: text.all(pictures.length),
          pictures: all,
          width,
          colours: chances,
          places: Math.max(pictures.length, 8),
          outlined: (index) => index === current,
          onPick: (index) => this.#set(pictures, index),
        })}
      </div>
      <div class="beneath">
        <p class="caption">${text.help}</p>
        ${this.#drawn.length > 0 ? html`<button class="primary" @click=${use}>${text.use}</button>` : nothing}
      </div>
    `;
  }
}
