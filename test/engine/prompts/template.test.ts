import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTemplate } from '../../../src/main/engine/prompts/template.ts';
import { textOf } from '../../../src/main/log/chat.ts';

const read = (text: string) => readTemplate('judge_prompt', text, ['task']);

test('fills placeholders once, ignores their suffixes and halves doubled braces', () => {
  expect(textOf(read('{{{task}}} {task!r} {task:>9}').fill({ task: ['{task}'] }))).toBe(
    '{{task}} {task} {task}',
  );
  expect(read('{{task}}').holds('task')).toBe(false);
});

test.each(['{', 'a } b', '{task', '{task:{task}}'])('%j has a stray brace', (text) =>
  expect(read(text).fault?.code).toBe('template-stray-brace'),
);

test.each(['{}', '{0}', '{task.length}', '{task[0]}', '{constructor}', '{"a": 1}'])(
  '%j is an unknown placeholder',
  (text) => expect(read(text).fault?.code).toBe('template-unknown-placeholder'),
);

test('any text with its braces doubled stands for itself', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('{', '}', 'task', ':', '\n') }), (text) => {
      const template = read(text.replace(/[{}]/g, '$&$&'));
      expect([template.fault, textOf(template.fill({ task: ['x'] }))]).toEqual([undefined, text]);
    }),
  );
});
