import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReference } from '../../../src/main/chain/reference.ts';
import { calculate } from '../../../src/main/engine/python/calculator.ts';
import { conditionDialect } from '../../../src/main/engine/python/condition.ts';
import { faultOf } from '../../../src/main/engine/python/errors.ts';
import { evaluate } from '../../../src/main/engine/python/expression/evaluate.ts';
import { reviewExpression } from '../../../src/main/engine/python/expression/review.ts';
import { fillTemplate } from '../../../src/main/engine/python/format.ts';
import { translatePattern } from '../../../src/main/engine/python/pattern.ts';

const value = { a: [1, 2.5, 'я', null], b: 'x y' };
const dialect = conditionDialect(value);

/** Each may end in one of Python's faults. `faultOf` lets any other error through, which fails the test. */
const parsers = {
  expression: {
    pieces:
      `v v v.a v.b 1 0 2.5 'a' " ' ( ) [ ] { } , : . + - * ** / // % << & | ~ == < = \\ # ; f len( int( max( round( .split( .get( _`
        .split(' ')
        .concat([' ', '\n', ' not ', ' in ', ' is ', ' and ', ' if ', ' else ', ' for x in ', 'lambda ']),
    read: (source: string) => {
      reviewExpression(source, dialect);
      faultOf(() => evaluate(source, dialect));
      faultOf(() => calculate(source));
    },
  },
  pattern: {
    pieces:
      'a я 👍 ( ) (? (?: (?P<n> (?P=n) (?<= (?! (?# (?ix) (?ai) [ [^ ] - && \\ \\b \\W \\1 \\x4 { } {1, 0 , * + ? | ^ $ . #'.split(
        ' ',
      ),
    // What is accepted must also be a pattern to JavaScript, which is slow to say so of a long one.
    read: (source: string) =>
      faultOf(() => {
        const pattern = translatePattern(source);
        return source.length < 100 && new RegExp(pattern.source, pattern.flags);
      }),
  },
  template: {
    pieces: '{ } {input {input[a][1]: {input[b]: [ ] a 0 9 ! r : . , < ^ = + f e d % 👍'.split(' '),
    read: (source: string) => faultOf(() => fillTemplate(source, { input: value })),
  },
  reference: {
    pieces: `$ $history $memory $steps $metadata $outer_context $event . [ ] -1 9 ' " \\ __proto__ я`.split(
      ' ',
    ),
    read: (source: string) => parseReference(source, 10),
  },
};

test.each(Object.entries(parsers))('no %s crashes its parser', async (_name, { pieces, read }) => {
  const piece = fc.oneof(
    { weight: 30, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 2 }) },
  );
  const property = fc.property(fc.array(piece, { maxLength: 9 }), (parts) => {
    expect(() => read(parts.join(''))).not.toThrow();
  });
  await fc.assert(property, { numRuns: 2000 });
});

test.each(Object.entries(parsers))(
  'no long run of one piece overflows or hangs the %s parser',
  (_name, { pieces, read }) => {
    for (const piece of [...pieces, '1+', 'v[', '[1 for x in v ', 'v.b.lower()+', '1 if 1 else ']) {
      const run = piece.repeat(Math.floor(12_000 / piece.length));
      for (const source of [`${run}1`, `{input${run}`]) expect(() => read(source), piece).not.toThrow();
    }
  },
  30_000,
);
