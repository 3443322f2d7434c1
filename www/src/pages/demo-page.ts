// A demo or the Lab: its introduction, its player and its notes.
import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { type DemoName, demos } from "../demos/demos.ts";
import { demoText } from "../demos/text.ts";
import { linkText } from "../player/link-text.ts";
import { Player } from "../player/player.ts";
import type { Preset } from "../player/preset.ts";
import { readLink } from "../player/read-link.ts";
import { playerText } from "../player/text.ts";
import { queryOf } from "../protocol/link.ts";
import { type RunPoint, startOf } from "../protocol/run.ts";
import { hasColumnNoise } from "../protocol/settings.ts";
import { FULL_SPEED } from "../run/clock.ts";
import { EarlierRuns } from "./earlier-runs.ts";
import { introduction, type Page, type Site } from "./page.ts";
import { RunHistory } from "./run-history.ts";
import { noticeText } from "./text.ts";

const MAX_MODEL_BYTES = 2 ** 30;

export class DemoPage implements Page {
  readonly view: unknown;
  readonly #name: DemoName;
  readonly #site: Site;
  readonly #player: Player;
  readonly #earlier = new EarlierRuns();
  #runHistory: RunHistory | undefined;

  constructor(name: DemoName, site: Site) {
    const { title, lede, notes, fullSize } = demoText[name];
    this.#name = name;
    this.#site = site;
    this.#player = new Player(demos[name], {
      changed: ({ pair: { point, checkpoint, loading }, controller }) => {
        if (!controller.touched || !point || loading) return;
        this.#runHistory?.follow(point);
        if (checkpoint) this.#runHistory?.store(checkpoint)?.then(() => this.#earlier.refresh(name));
      },
      saving: {
        link: (point) => new URL(this.#runHistory?.address(point) ?? "", location.href).href,
        openModel: (file) => this.openModel(file),
      },
      embed: async () => (await import("../share/dialog.ts")).openEmbedDialog(name, this.#player),
      openRun: (settings) => site.go(`#lab?${queryOf({ settings, edits: [] })}`),
      chooseOwnData: () => site.go("#data"),
    });
    this.view = html`
      ${introduction(title, lede, fullSize && html`<div class="actions">${fullSize.map((label, index) => html`<button @click=${() => this.#runAtFullSize(index)}>${label}</button>`)}</div>`)} ${this.#player} ${this.#earlier}
      <div class="notes">${notes.map(([heading, body]) => html`<section><h2>${heading}</h2><p>${unsafeHTML(body)}</p></section>`)}</div>
    `;
  }

  #runAtFullSize(index: number): void {
    const { settings, fullSize }: Preset = demos[this.#name];
    this.#player.controller.restart({ ...settings, ...fullSize?.[index] });
    this.#player.pair.speed = FULL_SPEED;
    this.#player.pair.play();
  }

  async enter(query: string): Promise<void> {
    const runHistory = new RunHistory(this.#name);
    const address = location.hash;
    const [{ point, problems }, latest] = await Promise.all([
      runHistory.enter(query, demos[this.#name]),
      this.#earlier.refresh(this.#name),
    ]);
    if (address !== location.hash) return;
    this.#runHistory = runHistory;
    // A faulty link stays in the address bar, so that it can be mended or tried again.
    this.#player.open(point, { touched: query !== "" && problems.length === 0, autoplay: problems.length === 0 });
    if (problems.length > 0) {
      const add = { address: `#data?${new URLSearchParams({ for: address })}`, text: noticeText.addData };
      const link = problems.includes(linkText.noData) && query.includes("data=") ? add : undefined;
      this.#site.notify({ text: linkText.problems(problems), alarm: true, link });
    }
    const [{ own }, asked] = [point.run.settings, new URLSearchParams(query)];
    if (own && problems.length === 0 && own.id !== asked.get("data") && !asked.has("names"))
      this.#site.notify({ text: linkText.borrowed(own.name), alarm: false });
    if (latest && query === "") {
      const link = { address: latest.address, text: noticeText.resume };
      this.#site.notify({ text: noticeText.earlier(latest.title), alarm: false, link });
    }
  }

  leave(): void {
    this.#runHistory?.leave();
    this.#runHistory = undefined;
  }

  /**
   * Opens a saved model. If the site saved it, its note says which run and data it belongs to. A model saved by another
   * program has no such note, so it must have been fitted to the data that is in use now.
   */
  async openModel(file: File): Promise<void> {
    if (file.size > MAX_MODEL_BYTES) throw new Error(playerText.tooLargeForModel);
    const { saved, ownId } = await (await import("../storage/model-file.ts")).openModelFile(file);
    const { runner } = this.#player;
    const { link: noted, settings } = await runner.ask((worker) => worker.describe(saved));
    const link = ownId ? noted?.replace(/&data=[^&]*/, `&data=${ownId}`) : noted;
    const now = runner.snapshot?.settings ?? demos[this.#name].settings;
    if (link === undefined)
      return this.#show(
        { ...startOf({ ...now, versus: undefined, ...settings }), saved },
        now.model === settings.model && !hasColumnNoise({ ...now, ...settings }),
      );
    const [here, lab] = await Promise.all([readLink(link, demos[this.#name]), readLink(link, demos.lab)]);
    if (lab.problems.includes(linkText.noData)) {
      const add = {
        address: `#data?${new URLSearchParams({ for: `#lab?${link}` })}`,
        text: noticeText.addDataForModel,
      };
      return this.#site.notify({
        text: [noticeText.modelNeedsData, ...lab.problems.filter((problem) => problem !== linkText.noData)].join(" "),
        alarm: true,
        link: link.includes("&data=") ? add : undefined,
      });
    }
    if (!lab.point || lab.problems.length > 0) throw new Error(playerText.cannotOpen(lab.problems));
    await this.#show({ ...lab.point, saved }, here.problems.length === 0);
    // An earlier release did not note which ids the model's data had.
    const { own } = lab.point.run.settings;
    if (own && !ownId && !link.includes("&names="))
      this.#site.notify({ text: linkText.borrowed(own.name), alarm: false });
  }

  async #show(point: RunPoint, fitsHere: boolean): Promise<void> {
    const page = fitsHere || this.#name === "lab" ? this : ((await this.#site.go("#lab")) as DemoPage);
    this.#site.notify(undefined);
    page.#player.open(point, { touched: true });
  }
}
