import { expect, test } from 'vitest';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import { chainApprovals } from '../../../src/main/app/preflight/approvals.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { setNamedKey } from '../../../src/main/app/tools/named-keys.ts';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { approve } from '../../../src/main/library/approvals.ts';
import { testApp } from '../../support/app.ts';
import { inLine, runOutside, serve, step } from '../../support/outside.ts';
import { stepFindings } from '../../support/step-findings.ts';

const key = 'the-decision-key';
const yesNo = { name: 'late', type: 'predicate', instructions: 'Is it late?' };
const score = { ...yesNo, type: 'score', levels: ['Low', 'Mid', 'High', 'Top'].map((label) => ({ label })) };
const choice = { ...yesNo, type: 'choice', choices: [{ value: 'a' }, { value: 'b' }] };
const decision = (config: object) =>
  inLine(step('decision', { model: 'judge', api_key_env: 'JUDGE_KEY', questions: [yesNo], ...config }));

type Reply = object | [status: number, headers?: Record<string, string>];

async function decide(config: object, replies: Reply[], input = 'A letter') {
  const server = await serve((_request, response) => {
    const reply = replies.shift();
    if (Array.isArray(reply)) response.writeHead(reply[0], reply[1]).end(`${key} is wrong`);
    else if (reply) response.end(JSON.stringify(reply));
  });
  const app = testApp({ env: { JUDGE_KEY: key } });
  const run = await runOutside(decision({ base_url: server.url, ...config }), { app, run: { input } });
  return { ...run, sent: server.requests };
}

const answering = (answer: object) => ({ answers: [{ name: 'late', ...answer }] });

test.each([
  { provider: 'azure_openai' },
  { base_url: 'http://example.com/v1' },
  { base_url: 'https://user@example.com' },
  { base_url: 'https://example.com/?' },
  { questions: [yesNo, yesNo] },
  { questions: [{ ...yesNo, min_confidence: 0.5 }] },
  { questions: [{ ...yesNo, fallback: 'yes' }] },
  { questions: [{ ...score, fallback: 1 }] },
  { questions: [{ ...choice, fallback: 'c' }] },
  { questions: [{ ...choice, choices: [{ value: 'a' }] }] },
  { questions: [{ ...choice, levels: score.levels }] },
  { primary_question: 'other' },
  { input_mapping: { a: '$outer_context' } },
  { state_template: '{b}', input_mapping: { a: '$outer_context' } },
  { state_template: '{a!r}', input_mapping: { a: '$outer_context' } },
])('%j is invalid', (config) => {
  expect(validateChain(decision(config) as any).faults).toHaveLength(1);
});

test('Azure gets the key in its own header, and a template makes the state', async () => {
  const state = {
    state_template: '{{{kind}}}: {sum}',
    input_mapping: { kind: 'claim', sum: '$outer_context.sum' },
  };
  const { sent, results } = await decide(
    { provider: 'azure_openai', ...state },
    [answering({ probability: 1 })],
    '{"sum": 5}',
  );
  expect(sent[0]!.headers).toMatchObject({ 'api-key': key });
  expect(sent[0]!.headers.authorization).toBeUndefined();
  expect([JSON.parse(sent[0]!.body).input, results]).toEqual(['{claim}: 5', ['true']]);
});

test.each([
  [0.5, '0.50 (Low)'],
  [1.5, '1.50 (High)'],
  [2.5, '2.50 (High)'],
])('a score of %d goes to the even place', async (given, text) => {
  expect((await decide({ questions: [score] }, [answering({ score: given })])).results).toEqual([text]);
});

test.each([
  [yesNo, answering({ probability: 1.2 }), 'probability has 1.2'],
  [score, answering({ score: 4 }), 'score has 4'],
  [choice, answering({ choice: 'c' }), 'choice has "c"'],
  [choice, answering({ choice: 'a', probabilities: { c: 1 } }), 'probabilities has "c"'],
  [yesNo, { answers: [{ name: 'late' }, { name: 'late' }] }, 'twice'],
  [yesNo, { result: 1 }, 'no answers'],
])('unusable response %# fails the step', async (question, response, words) => {
  expect((await decide({ questions: [question] }, [response])).results[0]).toContain(words);
});

test.each([
  [{}, ''],
  [{ max_state_bytes: 1024 }, 'я'.repeat(512)],
  [{ state_template: '{a}', input_mapping: { a: '$memory.nothing' } }, 'A letter'],
])('an empty or oversized state is not sent: %j', async (config, input) => {
  const { status, sent } = await decide(config, [], input);
  expect([status, sent]).toEqual(['failed', []]);
});

test('no redirect is followed, and the key is in no message or record', async () => {
  const other = await serve((_request, response) => response.end());
  const moved = await decide({}, [[307, { location: other.url }]]);
  expect([moved.results[0], other.requests]).toEqual([expect.stringContaining('HTTP 307'), []]);
  const refused = await decide({}, [[401]]);
  const echoed = await decide({}, [{ ...answering({ probability: 1 }), id: key }]);
  expect(refused.results[0]).toContain('Check the key JUDGE_KEY');
  expect(JSON.stringify([refused.events, echoed.events])).not.toMatch(/the-decision-key|is wrong/);
});

test('retries end at max_retries', async () => {
  const busy: Reply = [429, { 'retry-after': '0.01' }];
  const { sent, results } = await decide({ max_retries: 1 }, [busy, busy, busy]);
  expect([sent.length, results[0]]).toEqual([2, expect.stringContaining('HTTP 429')]);
});

test('approval covers the key, the address and the state, and comes before any look at the key', async () => {
  const server = await serve((_request, response) =>
    response.end(JSON.stringify(answering({ probability: 0 }))),
  );
  const app = testApp();
  const document: any = decision({ base_url: server.url });
  const { id: chainId } = await saveChain(app, { document, fallbackName: 'Test' });
  const check = async () => {
    const { findings, ...report } = await preflight(app, { chain: chainId, input: 'A letter' });
    return {
      ...report,
      blockers: findings.filter(({ severity }) => severity === 'blocker').map(({ code }) => code),
    };
  };
  expect(await check()).toMatchObject({
    blockers: ['approve-decision'],
    required_decision_credentials: ['JUDGE_KEY'],
  });

  const [asked] = await chainApprovals(app, chainId);
  expect(asked).toMatchObject({
    subject: `JUDGE_KEY → ${server.url}`,
    details: ['provider: openai', 'state ← $outer_context'],
  });
  approve(app.library, chainId, asked!);
  expect(await check()).toMatchObject({
    blockers: ['decision-key-absent'],
    missing_decision_credentials: ['JUDGE_KEY'],
  });

  await setNamedKey(app, { name: 'JUDGE_KEY', key, keyPlace: 'memory' });
  const options = { app, chainId, trust: false, run: { input: 'A letter' } };
  expect((await runOutside(document, options)).results).toEqual(['false']);
  const other = decision({ base_url: server.url, state_source: '$metadata.chain_steps' });
  expect((await runOutside(other, options)).results[0]).toContain('Changed since it was approved');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${key}`]);
});

test('preflight warns when a provider’s usual key would go elsewhere', async () => {
  const strays = async (config: object) =>
    (await stepFindings(decision(config))).includes('decision-key-strays');
  expect(await strays({ api_key_env: null })).toBe(false);
  expect(await strays({ api_key_env: null, base_url: 'https://api.openai.com.example/v1' })).toBe(true);
  expect(await strays({ api_key_env: 'OPENAI_API_KEY', provider: 'openrouter' })).toBe(true);
});
