// Where a student's function comes from, and where it goes.
import { storage } from "../storage/storage.ts";
import { solutionOf, starterOf } from "../tasks/index.ts";

export interface Draft {
  source: string;
  /** The seed of the cases that it is checked on. */
  seed: number;
  changed(source: string): void;
  passed?(source: string): Promise<void>;
  /** The source of another task's function, for this one to call. */
  given(task: string): Promise<string>;
  /** The student's own attempt at that function, which a download has instead. */
  attempted?(task: string): string | undefined;
}

/** An exercise's draft, which is stored under `key` if there is one. It calls the student's own functions, as far as those have passed. */
export async function keptDraft(task: string, key: string | undefined): Promise<Draft> {
  return {
    source: (key ? await storage.get(`draft:${key}`) : undefined)?.source ?? starterOf(task),
    seed: 0,
    changed: (source) => key && storage.set(`draft:${key}`, { version: 1, source }),
    passed: (source) => storage.set(`piece:${task}`, { version: 1, source }),
    given: async (name) => (await storage.get(`piece:${name}`))?.source ?? solutionOf(name),
  };
}
