// The entry point of hidden-bits.js.
import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
import upright from "katex/dist/fonts/KaTeX_Main-Regular.woff2?inline";
import italic from "katex/dist/fonts/KaTeX_Math-Italic.woff2?inline";
import operators from "katex/dist/fonts/KaTeX_Size1-Regular.woff2?inline";
import { REDRAW } from "../draw/canvas-view.ts";
import { HiddenBits } from "./element.ts";
import { fillPage } from "./frame.ts";

/** A shadow root cannot declare fonts, so these are the one thing that is added to the host's page. */
const FONTS: [family: string, address: string, FontFaceDescriptors][] = [
  ["Hidden Bits", inter, { weight: "100 900" }],
  ["Hidden Bits", italic, { weight: "100 900", unicodeRange: "U+3BB, U+3C3" }],
  ["KaTeX_Main", upright, {}],
  ["KaTeX_Math", italic, { style: "italic" }],
  ["KaTeX_Size1", operators, {}],
];

for (const [family, address, descriptors] of FONTS) {
  const bytes = Uint8Array.from(atob(address.replace(/^.*,/, "")), (byte) => byte.charCodeAt(0));
  const face = new FontFace(family, bytes, descriptors);
  document.fonts.add(face);
  face.loaded.then(() => document.dispatchEvent(new Event(REDRAW)));
}

customElements.define("hidden-bits", HiddenBits);
if (document.currentScript?.hasAttribute("data-frame")) fillPage();
