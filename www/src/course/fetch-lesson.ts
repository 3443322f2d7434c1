// Downloads a lesson from an address that the reader has given.
import { MAX_LESSON_BYTES } from "../markup/front-matter.ts";
import { textOf } from "./own-lessons.ts";
import { ownLessonText } from "./text.ts";

/** The whole download gets this long, so that a host that sends a byte now and then is given up too. */
const WAIT_SECONDS = 20;

export const fetchText = {
  fetching: "Fetching the lesson…",
  noAnswer: (host: string) =>
    `${host} did not send the lesson within ${WAIT_SECONDS} seconds. Reload the page to try again, or save the file and drop it here.`,
  refused: (host: string, status: number) =>
    `${host} answered with error ${status}, and sent no lesson. Check the address, and that the file is public.`,
};

/** Stops reading once there is more than a lesson may hold. */
async function bodyOf({ body }: Response): Promise<Blob> {
  const [reader, chunks]: [ReadableStreamDefaultReader | undefined, BlobPart[]] = [body?.getReader(), []];
  for (let bytes = 0; bytes <= MAX_LESSON_BYTES; ) {
    const { value } = (await reader?.read()) ?? {};
    if (!value) break;
    chunks.push(value);
    bytes += value.length;
  }
  await reader?.cancel();
  return new Blob(chunks);
}

export async function fetchLesson(address: string): Promise<string> {
  const host = address.match(/^https?:\/\/(?:[^/?#]*@)?([^/?#]+)/i)?.[1];
  if (!host) throw new Error(ownLessonText.notAddress);
  const signal = AbortSignal.timeout(1000 * WAIT_SECONDS);
  const fail = (cause: unknown): never => {
    throw new Error(signal.aborted ? fetchText.noAnswer(host) : ownLessonText.notFetched, { cause });
  };
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer", signal }).catch(fail);
  if (!response.ok) throw new Error(fetchText.refused(host, response.status));
  return textOf(await bodyOf(response).catch(fail));
}
