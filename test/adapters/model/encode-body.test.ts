import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBodyEncoder } from '../../../src/main/adapters/model/encode-body.ts';

test('a body is the JSON of its joined text, whatever was encoded before it', async () => {
  const piece = fc.string({
    unit: fc.constantFrom('a', 'ё', '"', '\\', '\n', '\0', '\ud83d', '\uddfc'),
    maxLength: 3,
  });
  const encode = createBodyEncoder();
  await fc.assert(
    fc.property(fc.array(fc.array(piece)), (turns) => {
      const earlier = { role: 'assistant' as const, content: 'Before' };
      const messages = [earlier, ...turns.map((pieces) => ({ role: 'user' as const, pieces }))];
      expect(JSON.parse(encode({ model: 'm', stream: true, messages }).toString())).toEqual({
        model: 'm',
        stream: true,
        messages: [earlier, ...turns.map((pieces) => ({ role: 'user', content: pieces.join('') }))],
      });
    }),
  );
});
