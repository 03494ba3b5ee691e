import { constants, deflateRawSync } from 'node:zlib';

/** Setting up zlib's full tables costs more than compressing a kilobyte, so they are sized to the content. */
export function deflate(content: Buffer | string, level: number): Buffer {
  const neededBits = Math.ceil(Math.log2(Buffer.byteLength(content) + 1)) + 1;
  const windowBits = Math.min(Math.max(neededBits, 10), constants.Z_MAX_WINDOWBITS);
  return deflateRawSync(content, {
    level,
    windowBits,
    memLevel: windowBits - 7,
    chunkSize: 2 ** (windowBits - 1),
  });
}
