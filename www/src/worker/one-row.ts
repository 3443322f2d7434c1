// Computes the course's figure of one picture under fixed codes.
import { Dataset, type OneRowSettings, oneRow } from "hidden-bits";
import type { OneRowAnswer, OneRowData } from "../protocol/worker-api.ts";
import { useAndFree } from "../session/source.ts";

export function sampleOneRow({ digit, noise, bars }: OneRowData, settings: Partial<OneRowSettings>): OneRowAnswer {
  const { data, truth, width } = Dataset.synthetic({ rows: digit + 1 });
  const clean = useAndFree(data, (digits) => digits.slice(digit));
  const noisy = useAndFree(clean, () => clean.flipped(noise));
  const codes = truth.slice(0, bars * noisy.columns);
  return useAndFree(noisy, () => ({ ...oneRow(noisy, codes, settings), picture: noisy.values(), codes, width }));
}
