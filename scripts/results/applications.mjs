import { Hamming, LogisticPca, neighbourAgreement, pca, Tsne } from "hidden-bits";
import { cancer, hasRealData, labelsOf, table } from "../lib/datasets.mjs";
import { each, finding, fitted, mean, NEEDS_DATA, percent, range, rowsOf, sum } from "./support.mjs";

const MAPPED_ROWS = 2000;

/** How well each map of some evenly spaced rows keeps their labels together. */
async function maps(machine, data, labels) {
  const rows = range(Math.min(data.rows, MAPPED_ROWS)).map((i, _, all) => Math.floor((i * data.rows) / all.length));
  const { codes } = machine.settings;
  const everyRow = rowsOf(machine.meanLatents(), codes);
  const [latents, own] = [rows.flatMap((row) => [...everyRow[row]]), rows.map((row) => labels[row])];
  const places = [
    pca(latents, codes).scores,
    (await fitted(new Tsne(latents, codes))).map(),
    (await fitted(new LogisticPca(data.select(rows)))).scores(),
  ];
  const [linear, tsne, logistic] = places.map((map) => percent(neighbourAgreement(map, 2, own), 0));
  const chance = percent(mean(own.map((label) => mean(own.map((other) => Number(other === label))))), 0);
  return `A row's nearest neighbour shares its label for ${linear} in the PCA of the latents, ${tsne} in their t-SNE and ${logistic} in logistic PCA of the data; by chance, ${chance}`;
}

async function mutations() {
  if (!hasRealData) return [finding("Cancer mutations", "Two layers, PCA, t-SNE and binary PCA", NEEDS_DATA, null)];
  const data = cancer();
  const machine = await fitted(new Hamming(data, { codes: 20, upperCodes: [5], codeRate: 0.02, patience: 30 }));
  const used = (layer, width) =>
    range(width).map((code) => mean(machine.meanLatents({ layer }).filter((_, index) => index % width === code)));
  const members = (layer, width, name) =>
    rowsOf(machine.meanCodes({ layer }), width).map((code) =>
      range(width)
        .filter((j) => code[j] > 0.5)
        .map(name),
    );
  const genes = members(0, data.columns, (j) => data.columnNames[j]);
  const rates = used(0, 20);
  const commonest = range(20)
    .filter((code) => genes[code].length > 0)
    .sort((a, b) => rates[b] - rates[a])
    .slice(0, 6);
  const groups = members(1, 20, (code) => genes[code].slice(0, 2).join("+"))
    .map((group) => group.filter(Boolean))
    .filter((group) => group.length > 1);
  return [
    finding(
      "Cancer, first layer",
      "Codes of mutated genes",
      `The most used of 20 codes: ${commonest.map((code) => genes[code].slice(0, 4).join("+")).join("; ")}`,
      null,
    ),
    finding(
      "Cancer, second layer",
      "Codes of codes",
      groups.length > 0
        ? `Those of the 5 that join codes: ${groups.map((group) => group.slice(0, 4).join(", ")).join("; ")}`
        : "None of the 5 joins two codes",
      null,
    ),
    finding(
      "Cancer, maps",
      "PCA and t-SNE of the latents, against binary PCA",
      await maps(machine, data, labelsOf(data, "cancer_type")),
      null,
    ),
  ];
}

export default async function () {
  const [cells, network] = [table("single-cells"), table("les-miserables")];
  const [onCells, onNetwork] = await each([cells, network], (data) =>
    fitted(new Hamming(data, { codes: 10, patience: 60 })),
  );
  const links = network.values();
  const missed = network.errorRate(onNetwork.reconstruction());
  return {
    title: "Hamming Machines on real tables",
    method: `All of these are minimal machines. The slides show pictures and give no figures. The cancer table is TCGA's 8,198 patients × 201 genes with 22 cancer types, and its maps are of ${MAPPED_ROWS.toLocaleString("en")} rows.`,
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
