// The panels that only the RBM has: its likelihood by epoch, and the chains of its negative phase.
import { chances } from "../../draw/colours.ts";
import { chart, recordedLines } from "../../draw/curves.ts";
import { frame, type Panel } from "../../draw/panel.ts";
import { rowsView } from "../../draw/rows.ts";
import { curveText } from "../common/text.ts";
import type { RbmCurve, RbmSnapshot } from "./protocol.ts";

export const curveTitles: Record<RbmCurve, string> = {
  trainingMarginal: "Training marginal",
  heldOutMarginal: curveText.heldOutMarginal,
};

const text = {
  epochs: "Epochs",
  estimates: "Hollow points are estimates.",
  unreliable:
    "Hollow points are estimates, and the latest is unreliable: it is probably too high. Raise “Annealing steps”.",
  chains: { title: "The machine’s own rows", caption: "Where the negative phase’s chains stand." },
};

export const likelihoodByEpoch: Panel<RbmSnapshot> = ({ snapshot }) => {
  const { exact, reliable, plannedEpochs } = snapshot.extra;
  const dot = () => (exact ? "solid" : "hollow");
  const caption = curveText.likelihoodCaption(snapshot, exact ? "" : reliable ? text.estimates : text.unreliable);
  return chart(
    { name: "likelihood", title: curveText.likelihood, caption },
    {
      lines: recordedLines(snapshot, curveTitles, [
        { curve: "trainingMarginal", colour: "third", dot },
        { curve: "heldOutMarginal", colour: "third", dot },
      ]),
      xLabel: text.epochs,
      yLabel: curveText.nats,
      xAtLeast: plannedEpochs,
    },
  );
};

export const chains: Panel<RbmSnapshot> = ({ snapshot: { extra, width, columnNames, status } }) =>
  frame(
    { name: "chains", ...text.chains, active: status.phase === "negative" },
    rowsView({ description: text.chains.caption, values: extra.chains, width, columnNames, colours: chances }),
  );
