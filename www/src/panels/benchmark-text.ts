// The texts of the benchmark.
import type { Measurement } from "hidden-bits";
import { count } from "../util/format.ts";

const time = (seconds: number) => `${count(Number((1000 * seconds).toPrecision(3)))} ms`;

export const benchmarkText = {
  title: "Benchmark this device",
  run: "Run the benchmark",
  stop: "Stop",
  headings: ["Batch", "One CPU core", "GPU", "Agreement"],
  workloads: {
    exact: "Exact E-step",
    missing: "The same, with missing cells",
    search: "E-step by search",
    climb: "E-step by flips",
    newton: "M-step by Newton’s method",
    epoch: "M-step by mini-batches",
    assignment: "Assignment",
    hamming: "Hamming likelihood",
  } satisfies Record<Measurement["workload"], string>,
  shape: ({ shape: [rows, columns, features] }: Measurement) => `${count(rows)} × ${columns}, ${features} features`,
  cells: ({ cpuSeconds, gpuSeconds, difference, agrees }: Measurement) => [
    time(cpuSeconds),
    gpuSeconds === null ? "not measured" : `${time(gpuSeconds)} (${(cpuSeconds / gpuSeconds).toFixed(1)}× the speed)`,
    difference === null
      ? "–"
      : `${agrees ? "Yes" : "No"}: ${difference === 0 ? "identical" : `${difference.toExponential(0).replace("-", "−")} nats apart`}`,
  ],
  status(running: boolean, latest?: Measurement) {
    if (!latest)
      return running
        ? "Measuring…"
        : "Runs each kind of heavy batch on your CPU and on your GPU, and compares the times and the answers. It takes about half a minute.";
    const device = latest.gpuSeconds === null ? `No GPU time is given, because ${latest.note}.` : latest.note;
    return `${running ? "Measuring…" : "Done."} ${device}`;
  },
};
