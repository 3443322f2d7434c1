// Reads one of the site's files on the page's own thread. In an exported page, the build replaces this module with
// embed/files.ts.
import { fileUrl } from "../protocol/files.ts";

export async function readFile(name: string): Promise<ArrayBuffer> {
  const response = await fetch(fileUrl(name));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}
