// The panel that only the mixture has: its likelihood, and the lower bound that EM pushes up beneath it.
import { chart, recordedLines } from "../../draw/curves.ts";
import type { Panel } from "../../draw/panel.ts";
import { settingOf } from "../../protocol/settings.ts";
import { curveText } from "../common/text.ts";
import type { MixtureCurve, MixtureSnapshot } from "./protocol.ts";

export const curveTitles: Record<MixtureCurve, string> = { marginal: curveText.likelihood, lowerBound: "Lower bound" };

export const text = {
  title: "The likelihood and its bound",
  soft: "Numbered by runs. An M-step raises the bound, and an E-step lifts it until it touches the likelihood.",
  hard: "Numbered by runs. Hard EM raises the bound, but its E-step leaves a gap wherever a row’s class is in doubt.",
};

export const boundCurve: Panel<MixtureSnapshot> = ({ snapshot }) =>
  chart(
    {
      name: "bound",
      title: text.title,
      caption: settingOf(snapshot.settings, "method") === "soft" ? text.soft : text.hard,
    },
    {
      lines: recordedLines(snapshot, curveTitles, [
        { curve: "marginal", colour: "first" },
        { curve: "lowerBound", colour: "second", dashed: true },
      ]),
      xLabel: curveText.steps,
      yLabel: curveText.nats,
      xAtLeast: 12,
      stretches: snapshot.marks,
    },
  );
