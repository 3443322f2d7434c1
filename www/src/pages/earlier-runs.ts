// The list of a page's kept runs, beneath its player.
import { html, LitElement, nothing } from "lit";
import { addressOfRun, type KeptRun, keptRuns } from "../storage/kept-runs.ts";
import { storage } from "../storage/storage.ts";
import { earlierText as text } from "./text.ts";

interface Offered extends KeptRun {
  address: string;
  /** Its model, its data and its step, in words. */
  title: string;
}

/** Leaves out a run whose data is no longer in the browser. */
async function offered(page: string, kept: KeptRun): Promise<Offered[]> {
  const run = new URLSearchParams(kept.run);
  const own = run.has("data") ? await storage.get(`data:${run.get("data")}`) : undefined;
  return run.has("data") && !own
    ? []
    : [{ ...kept, address: addressOfRun(page, kept), title: text.run(run, kept.step, own?.name) }];
}

export class EarlierRuns extends LitElement {
  #runs: Offered[] = [];

  override createRenderRoot() {
    return this;
  }

  /** Reads the runs again, and returns the latest. */
  async refresh(page: string): Promise<Offered | undefined> {
    this.#runs = (await Promise.all((await keptRuns(page)).map((run) => offered(page, run)))).flat();
    this.requestUpdate();
    return this.#runs[0];
  }

  override render() {
    const earlier = this.#runs.filter(({ time }) => time);
    const item = ({ address, title, run, time = 0 }: Offered) =>
      html`<li><a href=${address}>${title}</a> <small>${text.details(new URLSearchParams(run), time)}</small></li>`;
    return earlier.length > 0
      ? html`<details class="earlier"><summary>${text.title(earlier.length)}</summary><ol>${earlier.map(item)}</ol></details>`
      : nothing;
  }
}

customElements.define("hb-earlier-runs", EarlierRuns);
