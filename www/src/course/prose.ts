// A lesson's text, with its glossary terms made into buttons that explain themselves.
import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { glossary } from "../lessons/glossary.ts";

let made = 0;

function term(_: string, name: string, shown = name): string {
  const id = `meaning-${made++}`;
  return `<span class="term"><button aria-describedby="${id}">${shown}</button><span role="tooltip" id="${id}">${glossary[name]}</span></span>`;
}

const rendered = new Map<string, string>();

/** The Escape key hides a term's tooltip, until the next key is pressed or the pointer moves over the text. */
addEventListener("keydown", ({ key }) => document.body.classList.toggle("no-meanings", key === "Escape"));
const allowTooltips = () => document.body.classList.remove("no-meanings");

/** The text is safe to insert as HTML, because it is our own and is typeset when the site is built. */
export function prose(text: string) {
  if (!rendered.has(text)) rendered.set(text, text.replace(/\[\[([^\]|]+)(?:\|([^\]]+))?\]\]/g, term));
  return html`<p class="prose" @pointerover=${allowTooltips}>${unsafeHTML(rendered.get(text))}</p>`;
}
