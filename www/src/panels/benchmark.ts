// Times the heavy batches on the reader's own CPU and GPU, in a worker of its own.
import type { Measurement } from "hidden-bits";
import { html, LitElement, nothing } from "lit";
import { frame, type Panel } from "../draw/panel.ts";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { Cancelled, WorkerConnection } from "../protocol/worker-connection.ts";
import { startWorker } from "../run/start-worker.ts";
import { benchmarkText as text } from "./benchmark-text.ts";

class Benchmark extends LitElement {
  /** The player sets this to a function that pauses its run, which would otherwise compete for the processor. */
  pause = () => {};
  #connection: WorkerConnection<WorkerApi> | undefined;
  #found: Measurement[] = [];
  #problem: string | undefined;

  override createRenderRoot() {
    return this;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#end();
  }

  #end(error?: Error): void {
    if (error instanceof Cancelled) return;
    this.#connection?.end();
    this.#connection = undefined;
    this.#problem = error?.message;
    this.requestUpdate();
  }

  async #run(): Promise<void> {
    this.pause();
    const connection = new WorkerConnection<WorkerApi>(startWorker.full(), (crash) => this.#end(crash));
    this.#connection = connection;
    this.#found = [];
    for (;;) {
      this.requestUpdate();
      const next = await connection.call((worker) => worker.measureNext());
      if (!next) return this.#end();
      this.#found.push(next);
    }
  }

  override render() {
    const row = (found: Measurement) =>
      html`<tr><th scope="row">${text.workloads[found.workload]} <small>${text.shape(found)}</small></th>${text.cells(found).map((cell) => html`<td>${cell}</td>`)}</tr>`;
    const toggle = () => (this.#connection ? this.#end() : this.#run().catch((error) => this.#end(error)));
    const table = html`<table class="numbers">
      <thead><tr>${text.headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${this.#found.map(row)}</tbody>
    </table>`;
    return frame(
      {
        name: "benchmark",
        title: text.title,
        aside: html`<button @click=${toggle}>${this.#connection ? text.stop : text.run}</button>`,
      },
      html`<p class="caption" role="status">${this.#problem ?? text.status(this.#connection !== undefined, this.#found.at(-1))}</p>
        ${this.#found.length > 0 ? table : nothing}`,
    );
  }
}

customElements.define("hb-benchmark", Benchmark);

export const benchmark: Panel = ({ pause }) => html`<hb-benchmark .pause=${pause}></hb-benchmark>`;
