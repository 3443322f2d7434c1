// The frame around every page: navigation, notices and the credits.
import "@fontsource-variable/inter/wght.css";
import "./styles/page.css";
import "./styles/home.css";
import { html, nothing, render } from "lit";
import { type DemoName, demos } from "./demos/demos.ts";
import { demoText } from "./demos/text.ts";
import { enableOffline } from "./offline/register.ts";
import { DemoPage } from "./pages/demo-page.ts";
import { HomePage } from "./pages/home-page.ts";
import type { Notice, Page, Site } from "./pages/page.ts";
import { noticeText, pageText } from "./pages/text.ts";
import { restoreTheme, themeControl } from "./pages/theme.ts";
import { type Dropped, onDrop } from "./storage/dropped-files.ts";
import { storage } from "./storage/storage.ts";
import { addKatexStyles } from "./styles/katex.ts";

const tabs = new Map([
  ["course", pageText.course],
  ["teach", pageText.teach],
  ...Object.entries(demoText).map(([name, { tab }]) => [name, tab] as const),
  ["data", pageText.data],
]);
/** The pages for marking and printing are reached from others, and have no tab. */
const titles = new Map([...tabs, ["mark", pageText.mark], ["print", pageText.print]]);
const coursePage = () => import("./pages/course-page.ts");

let shown: { name: string; page: Promise<Page>; ready?: Page } | undefined;
const notices: { page?: Notice; storage?: Notice; release?: Notice } = {};
let offlineStatus: HTMLElement | undefined;

function noticeView(kind: keyof typeof notices) {
  const notice = notices[kind];
  const dismiss = () => {
    notices[kind] = undefined;
    draw();
  };
  return notice
    ? html`<p class="notice ${notice.alarm ? "alarm" : ""}" role=${notice.alarm ? "alert" : "status"}>
        <span>${notice.text} ${notice.link && html`<a href=${notice.link.address}>${notice.link.text}</a>`}</span>
        <button class="dismiss" aria-label=${noticeText.dismiss} @click=${dismiss}>×</button>
      </p>`
    : nothing;
}

function draw(): void {
  const link = ([name, tab]: [string, string]) =>
    html`<a href="#${name}" aria-current=${name === shown?.name ? "page" : "false"}>${tab}</a>`;
  render(
    html`
      <header>
        <a class="brand" href="#"><img src="./icon.svg" alt="" />${pageText.name}</a>
        <nav aria-label=${pageText.demos}>${[...tabs].map(link)}</nav>
        ${themeControl()}
      </header>
      <main>${noticeView("release")} ${noticeView("storage")} ${noticeView("page")} ${shown?.ready?.view}</main>
      <footer>
        <p>${pageText.teaching} <a href="#teach">${pageText.lecture}</a>.</p>
        ${offlineStatus}
        ${pageText.credits.map((line) => html`<p>${line}</p>`)}
        <p><a href="notices.txt">${pageText.licences}</a></p>
      </footer>
    `,
    document.body,
  );
}

const site: Site = {
  notify(notice) {
    notices.page = notice;
    draw();
  },
  go(address) {
    history.pushState(null, "", address);
    scrollTo(0, 0);
    return route();
  },
};

async function makePage(name: string): Promise<Page> {
  if (name === "") return new HomePage();
  if (name === "teach") return new (await import("./pages/teach-page.ts")).TeachPage(site);
  if (name === "course") return new (await coursePage()).CoursePage(site);
  if (name === "mark") return new (await import("./pages/mark-page.ts")).MarkPage(site);
  if (name === "print") return new (await import("./pages/print-page.ts")).PrintPage(site);
  return name in demos
    ? new DemoPage(name as DemoName, site)
    : new (await import("./pages/data-page.ts")).DataPage(site);
}

async function route(): Promise<Page> {
  const [, wanted = "", query = ""] = location.hash.match(/^#([^?]*)\??(.*)$/) ?? [];
  // An address with settings and no known page is a run of the first demo.
  const name = titles.has(wanted) || wanted + query === "" ? wanted : "digits";
  shown?.ready?.leave?.();
  if (shown?.name !== name) shown = { name, page: makePage(name) };
  const current = shown;
  document.title = [titles.get(name), pageText.name].filter(Boolean).join(" · ");
  current.page.catch(() => site.notify({ text: pageText.notLoaded, alarm: true }));
  current.ready = await current.page;
  site.notify(wanted === "" || wanted === name ? undefined : { text: noticeText.noPage(wanted), alarm: true });
  if (current === shown) await current.ready.enter(wanted === name ? query : "");
  return current.ready;
}

/**
 * The marking page takes whatever is dropped on it. Elsewhere a saved model opens in a player, Markdown or HTML as a
 * lesson, a hand-in in its assignment, and any other file as data.
 */
async function drop(dropped: Dropped): Promise<void> {
  if (shown?.name === "mark") return (await shown.page).drop?.(dropped);
  const [file] = dropped.files;
  const start = await file
    ?.slice(0, 100)
    .text()
    .catch(() => "");
  if (file && /^HiddenBits|^PK.*hidden-bits\.json/s.test(start ?? "")) {
    const page = shown?.ready instanceof DemoPage ? shown.ready : ((await site.go("#lab")) as DemoPage);
    return page.openModel(file);
  }
  if (file && start?.includes('"hidden-bits-hand-in"')) {
    if (dropped.files.length > 1) return (await site.go("#mark")).drop?.(dropped);
    return (await coursePage()).openHandIn(file, site);
  }
  if (file && /\.(md|markdown|html?)$/i.test(file.name)) {
    const name = await (await import("./share/open-lesson.ts")).keepFile(file);
    await site.go(`#course?${new URLSearchParams({ file: name })}`);
    return;
  }
  await (await (shown?.name === "data" ? shown.page : site.go("#data"))).drop?.(dropped);
}

function start(): void {
  onDrop((dropped) => drop(dropped).catch((error: Error) => site.notify({ text: error.message, alarm: true })));
  const reported = new Set<string>();
  storage.onTrouble = (trouble) => {
    if (!reported.has(trouble)) notices.storage = { text: noticeText.storage[trouble], alarm: true };
    reported.add(trouble);
    draw();
  };
  addEventListener("popstate", route);
  restoreTheme().then(draw);
  route();
  enableOffline(async (state) => {
    if (state === "updated") notices.release = { text: pageText.updated, alarm: false };
    draw();
    offlineStatus ??= (await import("./offline/status.ts")).offlineStatus;
    draw();
  });
}

addKatexStyles();
// The slides share this entry. One of their own would cut the first screen's script in two, which compresses less well.
if (document.documentElement.id === "lecture") import("./lecture/main.ts");
else start();
