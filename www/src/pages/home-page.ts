// The first screen: the idea itself, and three ways on.
import "./opening.ts";
import { html } from "lit";
import type { Page } from "./page.ts";
import { homeText as text } from "./text.ts";

export class HomePage implements Page {
  readonly view = html`<div class="home">
    <h1>${text.title}</h1>
    <p class="lede">${text.lede}</p>
    <hb-opening></hb-opening>
    <ul class="doors">${text.doors.map(([address, title, body]) => html`<li><a class="door" href=${address}><strong>${title}</strong><p>${body}</p></a></li>`)}</ul>
  </div>`;

  async enter(): Promise<void> {}
}
