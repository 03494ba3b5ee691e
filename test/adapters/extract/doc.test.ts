import { expect, it } from 'vitest';
import { fixture, read } from './support.ts';

it('reads Word 97-2003 with its clause numbers, marks, merged cells and footer', async () => {
  const { kind, text, places } = await read(fixture('clauses.doc'));
  expect(kind).toBe('doc');
  expect(text).toContain('1.2 пункт2\nа) пункт3\nб) пункт4\n2. пункт5\n2.1 пункт6');
  expect(text).toContain('H₂O ~~secret dbl~~ T=−5 10⁷ 20³');
  expect(text).toContain('c00 |  | c02\nc10 | c11 | c12\n | c21 | c22');
  expect(text).toMatch(/Footer: Foot 9$/);
  expect(places.map(({ label }) => label)).toEqual(['1. пункт0', '2. пункт5']);
});

it('refuses one that is cut off', async () => {
  await expect(read(fixture('clauses.doc').subarray(0, 5000))).rejects.toThrow('damaged');
});
