// Runs a class's programs. Each student gets an interpreter that has run nobody else's code.
import type { Core } from "../protocol/toys.ts";
import type { Result } from "../python/protocol.ts";
import { Sandbox } from "../python/sandbox.ts";
import type { Run } from "../tasks/checker.ts";
import { markProgram, type Paper } from "./paper.ts";

/** Each interpreter may take a quarter of a gigabyte. */
const MAX_AT_ONCE = 4;

export const unrunIn = ({ marks }: Paper) => marks.filter(({ outcome }) => outcome === "unrun");

/** On an abort, the programs that are under way are finished. It rejects if Python cannot be started. */
export async function runPrograms(papers: Paper[], core: Core, signal: AbortSignal, marked: () => void): Promise<void> {
  const [waiting, trusted, slips] = [[...papers], new Sandbox(), new Map<string, Promise<Result>>()];
  const runOurs: Run = (job) => {
    const key = JSON.stringify(job);
    const result = slips.get(key) ?? trusted.run(job);
    slips.set(key, result);
    return result;
  };
  const markPaper = async (paper: Paper, sandbox: Sandbox) => {
    sandbox.renew();
    for (const mark of unrunIn(paper))
      if (!signal.aborted) await markProgram(mark, core, (job) => sandbox.run(job), runOurs).then(marked);
  };
  const work = async () => {
    const sandbox = new Sandbox();
    try {
      for (let paper = waiting.shift(); paper; paper = waiting.shift()) await markPaper(paper, sandbox);
    } finally {
      sandbox.end();
    }
  };
  const ends = await Promise.allSettled(
    Array.from({ length: Math.min(navigator.hardwareConcurrency, MAX_AT_ONCE) }, work),
  );
  trusted.end();
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}
