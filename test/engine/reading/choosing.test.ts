import { expect, test } from 'vitest';
import { guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { readingsByStep } from '../../../src/main/log/reading.ts';
import { paged, plain } from '../../reading/documents.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { ask, inParts, marksIn, pageTexts, report, typed, within } from './long-files.ts';

const facts: Record<number, string> = {
  7: 'The fleet is insured for 900.',
  31: 'Both leases expire in May.',
};
const files = [paged(pageTexts(40).map((text, index) => `${text}${facts[index + 1] ?? ''}`))];
const byPassages = {
  ...inParts,
  reading: 'passages' as const,
  files,
  input: 'What is the fleet insured for?',
};
const schema = { type: 'object', properties: { leaseExpiry: { type: 'string' } } };

test.each([
  ['its aim', ask(1, { aim: 'When does each lease expire?' })],
  [
    'the names in its schema',
    typed('structured_output', { input_source: '$outer_context', output_schema: schema }),
  ],
])('passages are chosen by the task and by a step’s own words: %s', async (_, step) => {
  const { requests, view } = await runTestChain([step], {
    ...byPassages,
    passageTokens: 300,
    reply: () => '{}',
  });
  expect(requests).toHaveLength(1);
  expect(requests[0]!.text).toMatch(/page 7 ===[^]*insured for 900[^]*page 31 ===[^]*leases expire/);
  expect(readingsByStep(view)).toMatchObject([
    { way: 'passages', files: [{ pages: expect.arrayContaining([7, 31]), of: 40 }] },
  ]);
});

test('passages that the server refuses are halved', async () => {
  const { status, requests } = await runTestChain([ask(1)], { ...byPassages, reply: within(1000) });
  expect(status).toBe('succeeded');
  expect(requests.map(({ text }) => guessTokens(text) > 1000)).toEqual([true, true, false]);
  expect(requests.at(-1)!.text).toContain(facts[7]);
});

test.each(['$outer_context', '$memory.input.report.pdf'])(
  'only the chosen pages reach a model through %s',
  async (input_source) => {
    const step = typed('structured_output', { input_source, output_schema: schema });
    const { requests, view } = await runTestChain([step], {
      files: [report()],
      pages: { 'report.pdf': '3-4,9' },
      reply: () => '{}',
    });
    expect(requests.map(marksIn)).toEqual([[3, 4, 9]]);
    expect(readingsByStep(view)).toEqual([
      { step: 1, way: 'whole', files: [{ name: 'report.pdf', pages: [3, 4, 9], of: 40 }] },
    ]);
  },
);

test('a step sees only the files that it names, by either of their names, and so do its nested chains', async () => {
  const given = [plain('MARK1', 'a.txt'), { ...plain('MARK2', 'new.txt'), standsFor: 'b.txt' }];
  const steps = [
    ask(1),
    ask(2, { dependencies: [1], visible_files: ['b.txt'] }),
    ask(3, { dependencies: [2], visible_files: [] }),
    typed(
      'agent_handoff',
      {},
      { number: 4, dependencies: [3], visible_files: ['a.txt'], sub_chain: { steps: [ask(1)] } },
    ),
  ];
  expect((await runTestChain(steps, { files: given })).requests.map(marksIn)).toEqual([[1, 2], [2], [], [1]]);
});
