import { encode } from "uqr";

const PIXELS_A_MODULE = 12;
/** The standard asks for a margin of four modules. */
const QUIET_ZONE = 4;
/** The capacity of the largest QR code, at the lowest level of error correction. */
const MAX_BYTES = 2953;

/** Gives nothing for an address that is too long. */
export function qrCode(address: string): HTMLCanvasElement | undefined {
  if (address.length > MAX_BYTES) return undefined;
  const { data, size } = encode(address, { border: QUIET_ZONE, boostEcc: true });
  const side = size * PIXELS_A_MODULE;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(PIXELS_A_MODULE, PIXELS_A_MODULE);
  for (const [y, row] of data.entries()) {
    for (const [x, dark] of row.entries())
      Object.assign(context, { fillStyle: dark ? "#000" : "#fff" }).fillRect(x, y, 1, 1);
  }
  return canvas;
}
