// Reads a zip entry by entry, and holds each to its checksum, which fflate neither checks nor reports.
import { type UnzipFileInfo, unzipSync, ZipPassThrough } from "fflate";
import { markingText } from "./text.ts";

const text = markingText.handIns;

export interface Entry {
  name: string;
  /** The larger of its packed and its unpacked size. */
  bytes: number;
  unpack(): Blob;
}

const SIGNATURES = { end: 0x06054b50, locator: 0x07064b50 };

/** The CRC-32 of each entry, from the central directory. The offsets are those of PKWARE's APPNOTE, 4.3.12 to 4.3.16. */
function checksumsIn(zip: Uint8Array, entries: number): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  const [u16, u32] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  let end = zip.length - 22;
  while (u32(end) !== SIGNATURES.end) end--;
  const isZip64 = end >= 20 && u32(end - 20) === SIGNATURES.locator;
  let at = isZip64 ? u32(u32(end - 12) + 48) : u32(end + 16);
  return Array.from({ length: entries }, () => {
    const checksum = u32(at + 16);
    at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32);
    return checksum;
  });
}

function checksumOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc >>> 0;
}

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new Error(text.zipDamaged, { cause });
  }
}

/** Each entry is unpacked by itself, so that a damaged one costs no other. */
export function entriesOf(zip: Uint8Array): Entry[] {
  const found: UnzipFileInfo[] = [];
  orDamaged(() => unzipSync(zip, { filter: (entry) => found.push(entry) < 0 }));
  const checksums = orDamaged(() => checksumsIn(zip, found.length));
  return found.map(({ name, size, originalSize }, place) => ({
    name,
    bytes: Math.max(size, originalSize),
    unpack() {
      let index = 0;
      const [bytes] = orDamaged(() => Object.values(unzipSync(zip, { filter: () => index++ === place })));
      if (!bytes || checksumOf(bytes) !== checksums[place]) throw new Error(text.badChecksum);
      return new Blob([bytes]);
    },
  }));
}
