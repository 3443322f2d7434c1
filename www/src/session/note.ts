// What the site writes in the note of a saved model. See docs/format.md.
import type { Snapshot } from "../protocol/snapshot.ts";

export interface Note extends Pick<Snapshot, "series" | "marks"> {
  version: 1;
  /** The run and the position in it, as the query of a link. */
  link: string;
  bits: number;
}

const LATER_RELEASE = "This model was saved by a later release. Reload the page to fetch that one.";
const START = '{"version":';

/** Returns nothing for a model that another program saved, which may have no note or a note in some other form. */
export function readNote(text: string): Note | undefined {
  if (!text.startsWith(START) || !text.includes('"link":')) return undefined;
  const note: Note = JSON.parse(text);
  if (note.version !== 1) throw new Error(LATER_RELEASE);
  return note;
}
