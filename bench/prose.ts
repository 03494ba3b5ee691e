import { createHash } from 'node:crypto';

const syllables = [
  'ba',
  'ce',
  'di',
  'fo',
  'gu',
  'ka',
  'le',
  'mi',
  'no',
  'pu',
  'ra',
  'se',
  'ti',
  'vo',
  'xu',
  'za',
];

/** One of 4,096 made-up words. */
export function word(index: number): string {
  return [index, index >> 4, index >> 8].map((part) => syllables[part & 15]).join('');
}

/** Text that depends only on the seed. Its words are drawn at random, so that no store gains from repetition. */
export function prose(seed: string, length: number): string {
  const count = Math.ceil(length / 6);
  const random = createHash('shake128', { outputLength: 2 * count })
    .update(seed)
    .digest();
  const words = Array.from({ length: count }, (_, index) => word(random.readUInt16LE(2 * index)));
  return `${words.join(' ').slice(0, length - 1)}.`;
}
