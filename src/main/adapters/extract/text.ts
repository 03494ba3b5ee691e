import { isUtf8 } from 'node:buffer';
import { RepriseError } from '../../messages/errors/index.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import { asBuffer, checkTextLength, type Extraction, type SourceFile } from './extraction.ts';

export interface DecodedText {
  /** Without a byte order mark. Line ends are as they came. */
  text: string;
  encoding: string;
  warnings: Note[];
}

interface Hints {
  /** The user's choice. */
  encoding?: string | null;
  /** What the file says of itself, which counts only if it is not valid UTF-8. */
  declared?: string;
}

const sampleSize = 8192;

const byteOrderMarks = [
  ['efbbbf', 'utf-8'],
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
] as const;

function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  return byteOrderMarks.find(([mark]) => start.startsWith(mark))?.[1];
}

/** In UTF-16 the high byte of a Latin letter is 0, and that of a Russian one is 4. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const sample = bytes.subarray(0, sampleSize);
  if (!sample.includes(0) && !sample.includes(4)) return undefined;
  const shareOfHighBytes = (parity: number): number =>
    sample.filter((byte, at) => at % 2 === parity && (byte === 0 || byte === 4)).length / (sample.length / 2);
  const [even, odd] = [shareOfHighBytes(0), shareOfHighBytes(1)];
  if (odd > 0.5 && even < 0.25) return 'utf-16le';
  return even > 0.5 && odd < 0.25 ? 'utf-16be' : undefined;
}

function refuseBinary(sample: string): void {
  const escape = 0x1b;
  let controls = 0;
  for (const character of sample) {
    const code = character.charCodeAt(0);
    if ((code < 0x20 && code !== escape && character.trim()) || code === 0x7f) controls += 1;
  }
  if (controls > sample.length * 0.05) throw new RepriseError('document-binary');
}

async function decodeAs(bytes: Buffer, encoding: string, isGuess: boolean): Promise<DecodedText> {
  if (encoding === 'utf-8' && isUtf8(bytes))
    return { text: new TextDecoder().decode(bytes), encoding, warnings: [] };
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) throw new RepriseError('encoding-unknown', { encoding });
  const text = iconv.decode(bytes, encoding);
  if (text.includes('\uFFFD')) return { text, encoding, warnings: [note('encoding-misfits', { encoding })] };
  return { text, encoding, warnings: isGuess ? [note('encoding-guessed', { encoding })] : [] };
}

/** Decodes text in whatever encoding it was saved. Data that is not text is refused. */
export async function decodeText(data: Uint8Array, hints: Hints = {}): Promise<DecodedText> {
  const bytes = asBuffer(data);
  const known = hints.encoding?.trim().toLowerCase() || markedEncoding(bytes);
  const unicode = known ?? unmarkedUtf16(bytes);
  if (unicode) {
    const decoded = await decodeAs(bytes, unicode, !known);
    refuseBinary(decoded.text.slice(0, sampleSize));
    return decoded;
  }
  refuseBinary(bytes.toString('latin1', 0, sampleSize));
  if (isUtf8(bytes)) return decodeAs(bytes, 'utf-8', false);
  const { legacyEncoding } = await import('./legacy-encoding.ts');
  const { encoding, isGuess } = legacyEncoding(bytes, hints.declared);
  return decodeAs(bytes, encoding, isGuess);
}

export async function readText({ bytes, encoding }: SourceFile): Promise<Extraction> {
  // No encoding spends more than four bytes on a character, so a huge file is refused without being decoded.
  checkTextLength(bytes.length / 4);
  return { kind: 'text', ...(await decodeText(bytes, { encoding })) };
}
