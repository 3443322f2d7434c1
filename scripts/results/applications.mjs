import { Hamming, LogisticPca, neighbourAgreement, pca, Tsne } from "hidden-bits";
import { cancer, hasRealData, labelsOf, table } from "../lib/datasets.mjs";
import { each, finding, fitted, mean, NEEDS_DATA, percent, range, rowsOf, sum } from "./support.mjs";

const MAPPED_ROWS = 2000;

/** How well each map of some evenly spaced rows keeps their labels together. The first machine has noise for each column. */
async function maps(machines, data, labels) {
  const rows = range(Math.min(data.rows, MAPPED_ROWS)).map((i, _, all) => Math.floor((i * data.rows) / all.length));
  const own = rows.map((row) => labels[row]);
  const agreement = (map) => percent(neighbourAgreement(map, 2, own), 0);
  const [perColumn, shared] = await each(machines, async (machine) => {
    const { codes } = machine.settings;
    const everyRow = rowsOf(machine.meanLatents(), codes);
    const latents = rows.flatMap((row) => [...everyRow[row]]);
    return [pca(latents, codes).scores, (await fitted(new Tsne(latents, codes))).map()].map(agreement);
  });
  const logistic = agreement((await fitted(new LogisticPca(data.select(rows)))).scores());
  const chance = percent(mean(own.map((label) => mean(own.map((other) => Number(other === label))))), 0);
  return `A row's nearest neighbour shares its label for ${perColumn[0]} in the PCA of the latents, ${perColumn[1]} in their t-SNE and ${logistic} in logistic PCA of the data; by chance, ${chance}. With one λ, the first two are ${shared.join(" and ")}`;
}

/** The members of each code of a layer. */
const membersOf = (machine, layer, width) =>
  rowsOf(machine.meanCodes({ layer }), width).map((code) => range(width).filter((j) => code[j] > 0.5));

async function mutations() {
  if (!hasRealData) return [finding("Cancer mutations", "Two layers, PCA, t-SNE and binary PCA", NEEDS_DATA, null)];
  const data = cancer();
  const machines = await each([{ noise: "per-column" }, { codeRate: 0.02 }], (settings) =>
    fitted(new Hamming(data, { codes: 20, upperCodes: [5], patience: 30, ...settings })),
  );
  const [machine] = machines;
  const { hit } = machine.meanNoiseRates();
  const [genes, withOneLambda] = machines.map((machine) => membersOf(machine, 0, data.columns));
  const name = (code, most) => {
    const first = genes[code].toSorted((a, b) => hit[b] - hit[a]).slice(0, most);
    const rest = genes[code].length - first.length;
    return first.map((j) => data.columnNames[j]).join("+") + (rest > 0 ? ` and ${rest} more` : "");
  };
  const latents = rowsOf(machine.meanLatents(), 20);
  const usage = range(20).map((code) => mean(latents.map((row) => row[code])));
  const commonest = range(20)
    .filter((code) => genes[code].length > 0)
    .sort((a, b) => usage[b] - usage[a])
    .slice(0, 6);
  const single = (codes) => codes.filter(({ length }) => length === 1).length;
  const groups = membersOf(machine, 1, 20)
    .map((group) => group.filter((code) => genes[code].length > 0))
    .filter((group) => group.length > 1);
  const joined = (group) => group.slice(0, 4).map((code) => name(code, 2));
  return [
    finding(
      "Cancer, first layer",
      "Codes of mutated genes",
      `The most used of 20 codes, with their genes in order of hit rate: ${commonest.map((code) => name(code, 4)).join("; ")}. Codes of a single gene: ${single(genes)}, against ${single(withOneLambda)} with one λ`,
      null,
    ),
    finding(
      "Cancer, second layer",
      "Codes of codes",
      groups.length > 0
        ? `Those of the 5 that join codes: ${groups.map((group) => joined(group).join(", ")).join("; ")}`
        : "None of the 5 joins two codes",
      null,
    ),
    finding(
      "Cancer, maps",
      "PCA and t-SNE of the latents, against binary PCA",
      await maps(machines, data, labelsOf(data, "cancer_type")),
      null,
    ),
  ];
}

export default async function () {
  const [cells, network] = [table("single-cells"), table("les-miserables")];
  const fit = (data, noise) => fitted(new Hamming(data, { codes: 10, patience: 60, noise }));
  const onCells = await each(["per-column", "shared"], (noise) => fit(cells, noise));
  const onNetwork = await fit(network, "shared");
  const links = network.values();
  const missed = network.errorRate(onNetwork.reconstruction());
  return {
    title: "Hamming Machines on real tables",
    method: `All of these are minimal machines. Those on tumours and cells have [noise rates for each column](hamming.md#noise-rates-for-each-column), unless they are said to have the slides' one λ. The slides show pictures and give no figures. The cancer table is TCGA's 8,198 patients × 201 genes with 22 cancer types, and its maps are of ${MAPPED_ROWS.toLocaleString("en")} rows.`,
    findings: [
      ...(await mutations()),
      finding(
        "Further applications",
        "Binarised single-cell expression",
        `10 codes on 700 cells. ${await maps(onCells, cells, labelsOf(cells))}`,
        null,
      ),
      finding(
        "Further applications",
        "Networks",
        `10 codes leave ${percent(missed)} of Les Misérables' adjacency matrix wrong, where no links at all would leave ${percent(sum(links) / links.length)}`,
        null,
      ),
    ],
  };
}
