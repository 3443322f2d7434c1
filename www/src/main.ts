// The page around the player: navigation, each demo's introduction, and the credits.
import "@fontsource-variable/inter/wght.css";
import "katex/dist/katex.min.css";
import "./styles/page.css";
import "./player/player.ts";
import { html, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { type DemoName, demos } from "./demos.ts";
import { demoText, pageText } from "./text/page.ts";

const names = Object.keys(demos) as DemoName[];

function show(): void {
  const current = names.find((name) => `#${name}` === location.hash) ?? "digits";
  const { title, lede, notes } = demoText[current];
  const link = (name: DemoName) =>
    html`<a href="#${name}" aria-current=${name === current ? "page" : "false"}>${demoText[name].tab}</a>`;
  document.title = `${demoText[current].tab} · ${pageText.name}`;
  render(
    html`
      <header>
        <a class="brand" href="#digits"><img src="./icon.svg" alt="" />${pageText.name}</a>
        <nav aria-label=${pageText.demos}>${names.map(link)}</nav>
      </header>
      <main>
        <div class="introduction"><h1>${title}</h1><p>${lede}</p></div>
        ${keyed(current, html`<hb-player .preset=${demos[current]}></hb-player>`)}
        <div class="notes">${notes.map(([heading, body]) => html`<section><h2>${heading}</h2><p>${unsafeHTML(body)}</p></section>`)}</div>
      </main>
      <footer>${pageText.credits.map((line) => html`<p>${line}</p>`)}</footer>
    `,
    document.body,
  );
}

addEventListener("hashchange", show);
show();
