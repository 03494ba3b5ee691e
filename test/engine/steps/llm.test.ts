import { describe, expect, test } from 'vitest';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { requestRange, stepFindings } from '../../support/step-findings.ts';

const llm = (number: number, more = {}) => ({
  number,
  title: `Part ${number}`,
  aim: `aim-${number}`,
  dependencies: number > 1 ? [number - 1] : [],
  ...more,
});
const picture = { name: 'chart.png', text: '', imageUrl: 'data:image/png;base64,AAAA' };
const notesOf = (run: any) => run.view.executions.get('1#1').notes.map((note: any) => note.code);
const verdict = (word: string, review: string) => JSON.stringify({ verdict: word, review });

test('the task holds the input, files, history and texts as written, with the shared part first', async () => {
  const { requests, history } = await runTestChain([llm(1), llm(2, { stage_action: ['{x}', '$history'] })], {
    input: 'The input',
    systemPrompt: 'Be kind',
    files: [{ name: 'a.txt', text: 'File text' }, picture],
    reply: () => ' Yes ',
  });
  const [first, second] = requests.map(({ messages }) => messages.flatMap(({ content }) => content));
  expect(second!.slice(0, first!.length - 1)).toEqual(first!.slice(0, -1));
  expect(second).toEqual(
    expect.arrayContaining([
      'Be kind',
      'The input',
      'File text',
      { name: 'chart.png', url: picture.imageUrl },
      history[0],
    ]),
  );
  expect(requests[1]!.text).toContain('- {x}\n- $history');
  expect(history[0]).toBe('Step 1. Part 1\nResult:  Yes \n');
});

test.each(['', [], undefined, 5])('an aim of %j is invalid', (aim) =>
  expect(validateChain({ steps: [llm(1, { aim })] } as any).faults).toMatchObject([{ key: 'aim' }]),
);

test('queries point at lines of the input and then of the files', async () => {
  const queries = [
    'a COST',
    { query: 'Cost', search_strategy: 'substring', search_config: { case_sensitive: true } },
    'zzz',
  ];
  const { requests } = await runTestChain(
    {
      search_config: { substring_config: { max_matches_per_query: 1 } },
      steps: [llm(1, { step_context_queries: queries })],
    },
    { input: 'a line\n  costly 1 \nCost 2', files: [{ name: 'f', text: 'Cost 3' }] },
  );
  expect(requests[0]!.text).toMatch(/"a COST":\ncostly 1\n\n.*"Cost":\nCost 2\nCost 3\n\n.*"zzz":\nNo line/);
});

test('a conversation holds turns instead of history, and shows a picture once, from the user', async () => {
  const talk = { llm_config: { use_message_history: true } };
  const { requests, history } = await runTestChain([llm(1, talk), llm(2), llm(3, talk)], {
    input: 'The input',
    files: [picture],
    reply: ({ index }) => `reply-${index}`,
  });
  const { messages, text } = requests[2]!;
  expect(
    messages.map(({ role, content }) => [role, content.filter((piece) => typeof piece !== 'string').length]),
  ).toEqual([
    ['system', 0],
    ['user', 1],
    ['assistant', 0],
    ['user', 0],
  ]);
  expect(text).not.toContain('reply-1');
  expect(history[2]).toContain('Part 3 [messages]');
});

test('RE-PLAN feedback reaches the retry', async () => {
  const checker = {
    type: 'rule_based',
    result_substrings: ['vague'],
    action_on_match: 'retry_current_step',
    feedback_on_match: ['Give figures'],
  };
  const { requests } = await runTestChain(
    { replan_policy: { enabled: true, checkers: [checker] }, steps: [llm(1)] },
    { reply: ({ index }) => (index ? '12%' : 'vague') },
  );
  expect(requests.map(({ text }) => text.includes('Give figures'))).toEqual([false, true]);
});

test.each([
  [110, ['token-warning-reached']],
  [111, []],
])('a token warning at %i', async (token_budget_warning, notes) =>
  expect(notesOf(await runTestChain([llm(1, { llm_config: { token_budget_warning } })]))).toEqual(notes),
);

describe('self-critic', () => {
  const critic = (more = {}) => [llm(1, { llm_config: { execution_mode: 'self_critic', ...more } })];

  test('a rewrite gets the objections of those who rejected, and no more', async () => {
    const replies = ['draft', verdict('APPROVE', 'praise'), 'better', verdict(' approve', 'fine')];
    const calls: any[] = [];
    const facts = (args: any) => (
      calls.push(args),
      { verdict: args.candidate === 'better' ? 'APPROVE' : 'NO', review: 'wrong sum' }
    );
    const run = await runTestChain(
      critic({
        self_critic_evaluators: ['facts', 'llm'],
        self_critic_disapprove_feedback: { '*': 'recount', llm: 'unused' },
      }),
      { reply: ({ index }) => replies[index]!, tools: { facts } },
    );
    expect(run.answer).toBe('better');
    expect(calls[0]).toEqual({ task: expect.stringContaining('aim-1'), candidate: 'draft', step_number: 1 });
    expect(run.requests[2]!.text).toMatch(/draft.*wrong sum.*recount/s);
    expect(run.requests[2]!.text).not.toMatch(/praise|unused/);
    expect(notesOf(run)).toEqual([]);
  });

  test('an answer that is never approved stands, marked, after as many requests as were estimated', async () => {
    const chain = critic({ self_critic_max_revisions: 2 });
    const run = await runTestChain(chain, {
      reply: ({ index }) => (index % 2 ? verdict('APPROVE', ' ') : `v${index}`),
    });
    expect([run.status, run.answer, notesOf(run)]).toEqual(['succeeded', 'v4', ['answer-not-approved']]);
    expect(requestRange(chain)).toEqual([2, run.requests.length]);
  });

  test('a review that is a list of points counts, and reaches the rewrite', async () => {
    const review = (verdict: string) => JSON.stringify({ verdict, review: ['too long'] });
    const replies = ['draft', review('DISAPPROVE'), 'better', review('APPROVE')];
    const run = await runTestChain(critic(), { reply: ({ index }) => replies[index]! });
    expect(run.requests[2]!.text).toContain('too long');
    expect([run.answer, notesOf(run)]).toEqual(['better', []]);
  });

  test('an unknown evaluator fails the step before anything is paid for', async () => {
    const run = await runTestChain(critic({ self_critic_evaluators: ['llm', 'facts'] }));
    expect(run.row(1).error_message).toContain('"facts"');
    expect(run.requests).toEqual([]);
  });
});

test('preflight names settings without effect, those of the chain once', async () => {
  expect(await stepFindings([llm(1, { aim: 'Is $100 or $historyless too much?' })])).toEqual([]);
  expect(
    await stepFindings({
      default_llm_config: { execution_mode: 'self_critic' },
      search_config: { strategy: 'vector' },
      steps: [
        llm(1, { aim: 'Use $steps.1.result', llm_config: { timeout: 5 } }),
        llm(2, {
          step_context_queries: ['q'],
          llm_config: { use_message_history: true, execution_mode: 'self_critic' },
        }),
      ],
    }),
  ).toEqual([
    'default-mode-ignored',
    'reference-in-text',
    'llm-timeout-ignored',
    'self-critic-in-conversation',
    'vector-search-as-substring',
  ]);
});
