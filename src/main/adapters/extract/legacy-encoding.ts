import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { russianScore } from './russian.ts';

/** The commonest first, since a tie goes to the earlier. */
const russianEncodings = ['windows-1251', 'koi8-r', 'cp866'];

/** Files that are labelled with the first are, in practice, written in its Windows superset. */
const supersets: Record<string, string> = {
  ascii: 'windows-1252',
  'us-ascii': 'windows-1252',
  latin1: 'windows-1252',
  'iso-8859-1': 'windows-1252',
  'iso-8859-9': 'windows-1254',
  gb2312: 'gb18030',
};

const latinEncodings = new Set([
  'windows-1252',
  'windows-1250',
  'iso-8859-2',
  'windows-1254',
  'windows-1257',
]);

function usualName(label: string): string {
  const name = label.toLowerCase();
  return Object.hasOwn(supersets, name) ? (supersets[name] ?? name) : name;
}

const fits = (sample: Buffer, encoding: string): boolean =>
  !encoding.startsWith('utf') &&
  iconv.encodingExists(encoding) &&
  // The sample may end in the middle of a character.
  !iconv.decode(sample, encoding).slice(0, -2).includes('\uFFFD');

/** The stretch that starts near the first byte above ASCII, which in a table of numbers can lie far down. */
function tellingSample(bytes: Buffer): Buffer {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 1024);
  return bytes.subarray(start, start + 65_536);
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** One bad byte, as in a log that was cut short, must not turn all the rest into nonsense. */
function isNearlyUtf8(sample: Buffer): boolean {
  const text = sample.toString('utf8');
  return count(text, /[\u0080-\uFFFC]/g) >= Math.max(1, count(text, /\uFFFD/g)) * 10;
}

function russianEncoding(sample: Buffer): string | undefined {
  const [best] = russianEncodings
    .map((encoding) => ({ encoding, score: russianScore(iconv.decode(sample, encoding)) }))
    .sort((left, right) => right.score - left.score);
  return best && best.score > 0 ? best.encoding : undefined;
}

/** Signs in the middle of a word, and accents where no language has them, are letters read in the wrong encoding. */
const strayCount = (text: string): number =>
  count(text, /\p{L}[\u0080-\u009f¡-¬¯-³¶-¿×÷](?=\p{L})|\p{L}[¹±¶]|[ˇ˘˛˝]|[ìù](?=\p{L})/gu);

function likeliestEncoding(sample: Buffer): string {
  const raw = sample.toString('latin1');
  // Accented letters stand among plain ones. Other scripts come in whole runs of high bytes.
  const isLatin =
    count(raw, /[\x80-\xff]{2}/g) * 4 <= count(raw, /[\x80-\xff]/g) || !/[\x80-\xff]{3}/.test(raw);
  const guesses = analyse(sample)
    .map(({ name, confidence }) => ({ encoding: usualName(name), confidence }))
    .filter(({ encoding }) => fits(sample, encoding));
  const confident = guesses.filter(({ confidence }) => confidence >= 20).map(({ encoding }) => encoding);
  const isOtherScript = (encoding: string): boolean => !latinEncodings.has(encoding);
  if (!isLatin || (guesses[0]?.confidence ?? 0) > 90) {
    const other = guesses.map(({ encoding }) => encoding).find(isOtherScript);
    if (other && (!isLatin || other === guesses[0]?.encoding)) return other;
  }
  const ranked = [...confident, ...latinEncodings]
    .filter((encoding) => !isOtherScript(encoding) && fits(sample, encoding))
    // The two share most letters, and chardet names the rarer one unless a byte rules it out.
    .flatMap((encoding) => (encoding === 'iso-8859-2' ? ['windows-1250', encoding] : [encoding]))
    .map((encoding) => ({ encoding, strays: strayCount(iconv.decode(sample, encoding)) }))
    .sort((left, right) => left.strays - right.strays);
  return ranked[0]?.encoding ?? 'windows-1252';
}

/** The encoding of text that is not valid Unicode. */
export function legacyEncoding(bytes: Buffer, declared?: string): { encoding: string; isGuess: boolean } {
  const sample = tellingSample(bytes);
  if (declared && fits(sample, usualName(declared))) return { encoding: usualName(declared), isGuess: false };
  const encoding = isNearlyUtf8(sample) ? 'utf-8' : (russianEncoding(sample) ?? likeliestEncoding(sample));
  return { encoding, isGuess: true };
}
