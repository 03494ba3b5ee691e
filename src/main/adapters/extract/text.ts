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

/** Left to itself, the detector also names encodings that iconv-lite cannot decode. */
const detectEncodings = [
  'utf-8 utf-8-sig utf-16 utf-16le utf-16be utf-32',
  'cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 koi8-r cp866',
  'gb18030 big5 cp932 euc-jp cp949',
].flatMap((names) => names.split(' '));

/** The detector's confidence in a byte order mark or a declared charset. */
const certainty = 0.95;

/** Data made of control codes is valid UTF-8 too. */
function startsAsBinary(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, 4096);
  return head.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length > head.length / 20;
}

async function detectEncoding(bytes: Uint8Array): Promise<{ encoding: string; isGuess: boolean }> {
  const { detect } = await import('jschardet');
  const { encoding, confidence } = detect(bytes, { detectEncodings });
  if (!encoding) throw new RepriseError('document-binary');
  return { encoding: encoding.toLowerCase().replace('-sig', ''), isGuess: confidence < certainty };
}

/** Decodes text in the encoding that the user chose, or else the one it was saved in. Other data is refused. */
export async function decodeText(
  bytes: Uint8Array,
  choice: Pick<SourceFile, 'encoding'> = {},
): Promise<DecodedText> {
  const chosen = choice.encoding?.trim().toLowerCase();
  // Most files are UTF-8, and need not wait for the detector's models to load.
  if (!chosen && isUtf8(bytes) && !bytes.includes(0) && !startsAsBinary(bytes))
    return { text: new TextDecoder().decode(bytes), encoding: 'utf-8', warnings: [] };
  const { encoding, isGuess } = chosen ? { encoding: chosen, isGuess: false } : await detectEncoding(bytes);
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) throw new RepriseError('encoding-unknown', { encoding });
  const text = iconv.decode(asBuffer(bytes), encoding);
  if (text.includes('\uFFFD')) return { text, encoding, warnings: [note('encoding-misfits', { encoding })] };
  return { text, encoding, warnings: isGuess ? [note('encoding-guessed', { encoding })] : [] };
}

export async function readText({ bytes, encoding }: SourceFile): Promise<Extraction> {
  // No encoding spends more than four bytes on a character, so a huge file is refused without being decoded.
  checkTextLength(bytes.length / 4);
  return { kind: 'text', places: [], tables: [], ...(await decodeText(bytes, { encoding })) };
}
