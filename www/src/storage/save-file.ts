/** Has the browser download a file, under a name made from these words. */
export function saveFile(blob: Blob, words: string, extension: string): undefined {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), {
    href,
    download: `${words.toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
