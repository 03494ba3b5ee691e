import { expect, test } from 'vitest';
import { ModelError } from '../../../src/main/engine/ports/model.ts';
import { verbatim } from '../../../src/main/messages/index.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { requestRange, stepFindings } from '../../support/step-findings.ts';

const sampling = (config = {}) => [
  {
    number: 1,
    title: 'Vote',
    step_type: 'parallel_sampling',
    step_config: { n_samples: 3, ...config },
    base_step: { number: 9, title: 'Base', aim: 'Guess' },
  },
];

/** Null is a request that fails. */
const run = (config: object, replies: (string | null)[]) =>
  runTestChain(sampling(config), {
    reply({ index }) {
      const reply = replies[index];
      if (typeof reply !== 'string') throw new ModelError(verbatim('400: refused'), { transient: false });
      return reply;
    },
  });

const judge = { aggregation: 'llm_judge' };

test.each<[object, (string | null)[], string, string]>([
  [{}, ['no', ' Yes', 'yes'], ' Yes', 'voted'],
  [{}, [null, '', 'only'], 'only', 'voted'],
  [{ n_samples: 4 }, ['2', '1', '1', '2'], '2', 'voted'],
  [{ vote_normalization: 'aggressive' }, ['a', '"New  York."', 'new york'], '"New  York."', 'voted'],
  [{ normalize_for_vote: false }, ['no', 'Yes', 'yes'], 'no', 'vote_degenerate_fallback_first'],
  [judge, ['a', 'b', 'c', 'Вариант2, 11a, v_1: [3]'], 'c', 'judged'],
  [judge, ['a', 'b', 'c', '0 or 2'], 'a', 'judge_unparseable_fallback_first'],
  [judge, ['a', 'b', 'c', ''], 'a', 'judge_unparseable_fallback_first'],
  [judge, ['a', 'b', 'b', null], 'b', 'judge_error_fallback_vote'],
])('%j on %j', async (config, replies, result, aggregation_outcome) => {
  expect((await run(config, replies)).row(1)).toMatchObject({
    success: true,
    result,
    result_data: { aggregation_outcome },
  });
  const strict = await run({ ...config, strict: true }, replies);
  expect(strict.row(1).success).toBe(!aggregation_outcome.includes('fallback'));
});

test('candidates keep the order in which they started, however they finish', async () => {
  const last = Promise.withResolvers<void>();
  const { row } = await runTestChain(sampling(), {
    async reply({ index }) {
      if (index === 2) setImmediate(() => last.resolve());
      else await last.promise;
      return `c${index}`;
    },
  });
  expect(row(1).result_data.candidates).toEqual(['c0', 'c1', 'c2']);
});

test('the judge sees only the candidates, and uses the run’s own model', async () => {
  const chain = {
    default_llm_config: { model: 'house' },
    steps: sampling({ ...judge, n_samples: 2, judge_prompt: ' {n}: {candidates} ' }),
  };
  const { requests } = await runTestChain(chain, { reply: () => 'x' });
  expect(requests.map(({ settings }) => settings.model)).toEqual(['house', 'house', 'scripted']);
  expect(requests[2]!.text).toBe('2: [1] x\n\n[2] x');
  expect(requestRange(chain)).toEqual([3, 3]);
  expect(await stepFindings(chain)).toEqual(['defaults-skip-judge']);
});

test('with no candidate the step fails with the cause', async () => {
  expect((await run({}, [])).row(1).error_message).toContain('400: refused');
});

test('preflight', async () => {
  expect(await stepFindings(sampling({ judge_prompt: '{ unused' }))).toEqual([]);
  expect(await stepFindings(sampling({ ...judge, judge_prompt: 'Pick', n_samples: 1e9 }))).toEqual([
    'too-many-samples',
    'template-lacks-placeholder',
  ]);
  expect(await stepFindings([{ ...sampling()[0], base_step: null }])).toEqual(['nested-part-missing']);
});
