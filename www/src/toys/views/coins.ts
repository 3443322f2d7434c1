// The pictures of EM with two coins.
import { html, svg } from "lit";
import { live } from "lit/directives/live.js";
import type * as toys from "../coins.ts";
import { sharesOf } from "../coins.ts";
import { fixed, key, pathOf, plot, readout, type View } from "./parts.ts";

export const coins: View<typeof toys.coins> = ({ settings, report, set }) => {
  const shares = sharesOf(settings);
  const round = (heads: number, index: number) => {
    const share = shares[index] as number;
    const drag = (event: Event) =>
      set({ shares: shares.with(index, (event.target as HTMLInputElement).valueAsNumber) });
    return html`<tr>
      <th scope="row" data-part="heads tails rounds likelihood"><span class="tosses" aria-hidden="true">${Array.from({ length: settings.tosses }, (_, toss) => html`<i class=${toss < heads ? "head" : ""}></i>`)}</span> <span>${heads}</span></th>
      <td class="coin-a">${fixed(share)}</td>
      <td class="share" data-part="q responsibility"><input type="range" min="0" max="1" step="0.01" style="--share: ${share}" aria-label="Coin A’s share of round ${index + 1}" .value=${live(String(share))} @input=${drag} /></td>
      <td class="coin-b">${fixed(1 - share)}</td>
    </tr>`;
  };
  const coin = (name: "A" | "B", k: 0 | 1) => {
    const mu = k === 0 ? settings.a : settings.b;
    return html`<div class="coin coin-${name.toLowerCase()}">
      <span class="face" data-part="mu coins ${name}" style="--share: ${mu}"><b>${fixed(mu)}</b></span>
      <p><b>Coin ${name}</b><span data-part="creditedHeads">${fixed(report.heads[k], 1)} heads</span><span data-part="creditedTails">${fixed(report.tails[k], 1)} tails</span></p>
    </div>`;
  };
  return html`<div class="panes wide-left">
      <table class="rounds"><thead><tr><th scope="col">Heads in a round</th><th scope="col" class="coin-a">A</th><th scope="col">Shares</th><th scope="col" class="coin-b">B</th></tr></thead><tbody>${settings.heads.map(round)}</tbody></table>
      <div class="two-coins">${coin("A", 0)}${coin("B", 1)}</div>
    </div>
    <p class="readouts" role="status">${readout("Log-likelihood", fixed(report.now.likelihood), "logLikelihood marginal")}</p>`;
};

export const bound: View<typeof toys.bound> = ({ report: { curve, now } }) => {
  const heights = curve.map(({ likelihood }) => likelihood);
  const [top, span] = [Math.max(...heights), Math.max(Math.max(...heights) - Math.min(...heights), 1)];
  const [likelihood, bound] = (["likelihood", "bound"] as const).map((name) =>
    curve.map((point) => [point.mu, point[name]] as const),
  ) as [[number, number][], [number, number][]];
  const gap = now.likelihood - now.bound;
  const picture = plot(
    {
      description: `At a bias of ${fixed(now.mu)}, the bound is ${fixed(gap)} below the log-likelihood.`,
      x: [0, 1],
      y: [top - 1.9 * span, top + 0.1 * span],
      xLabel: "Coin A’s chance of heads, μ",
      yLabel: "Nats",
      height: 270,
    },
    (x, y) => svg`<path class="area gap" data-part="gap" d="${pathOf([...likelihood, ...bound.toReversed()], x, y)}z" />
      <path class="line first" data-part="logLikelihood marginal logLikelihoodAfter" d=${pathOf(likelihood, x, y)} />
      <path class="line second moving" data-part="bound roundBound boundAfterE boundAfterM q" style="d: path('${pathOf(bound, x, y)}')" d=${pathOf(bound, x, y)} />
      <g class="moving" style="translate: ${x(now.mu)}px"><path class="guide" data-part="mu" d="M0 0V270" />
        <circle class="dot second moving" r="5" style="translate: 0 ${y(now.bound)}px" /><circle class="dot first moving" r="3.5" style="translate: 0 ${y(now.likelihood)}px" /></g>`,
  );
  return html`<div class="single large">${picture}${key(["first stroke", "Log-likelihood"], ["second stroke", "Lower bound"], ["gap", "Gap"])}</div>
    <p class="readouts" role="status">${readout("Log-likelihood", fixed(now.likelihood), "logLikelihood")} ${readout("Bound", fixed(now.bound), "bound")} ${readout("Gap", fixed(gap), "gap")}</p>`;
};
