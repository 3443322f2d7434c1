// Asks Linux what a browser that a test started is doing.
import { readdirSync, readFileSync } from "node:fs";

/** A process or a thread may end while it is being read. */
function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(error.code)) return [];
    throw error;
  }
}

/** The fields of a stat file in proc(5), from the third. */
const statOf = (folder) =>
  unlessGone(() => {
    const [state, parent, ...rest] = readFileSync(`${folder}/stat`, "utf8").replace(/.*\) /s, "").split(" ");
    return [{ folder, state, parent: `/proc/${parent}`, ticks: Number(rest[9]) + Number(rest[10]) }];
  });

function threadsUnder(pid) {
  const processes = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? statOf(`/proc/${name}`) : []));
  const family = new Set([`/proc/${pid}`]);
  for (const member of family) for (const { folder, parent } of processes) if (parent === member) family.add(folder);
  return [...family].flatMap((folder) =>
    unlessGone(() => readdirSync(`${folder}/task`)).flatMap((thread) => statOf(`${folder}/task/${thread}`)),
  );
}

/**
 * Returns a function that says whether a process and its descendants are at rest: since the last call no thread has used
 * more than a tick of CPU time, and none is waiting for a core. A loop never passes for that, however busy the machine is.
 */
export function watchForRest(pid) {
  let before = new Map();
  return () => {
    const threads = threadsUnder(pid);
    const isAtRest = threads.every(({ folder, state, ticks }) => state !== "R" && ticks - before.get(folder) <= 1);
    before = new Map(threads.map(({ folder, ticks }) => [folder, ticks]));
    return threads.length > 0 && isAtRest;
  };
}
