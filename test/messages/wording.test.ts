import { expect, test } from 'vitest';
import { parseChain } from '../../src/main/engine/registry.ts';
import { topScope } from '../../src/main/log/events.ts';
import { firstError } from '../../src/main/log/rows.ts';
import { causeOf, reasonOf, RepriseError } from '../../src/main/messages/errors/index.ts';
import { describe } from '../../src/main/messages/index.ts';
import { runTestChain } from '../support/run-chain.ts';

const memory = (number: number, operation: string) => ({
  number,
  title: operation,
  dependencies: number > 1 ? [number - 1] : [],
  step_type: 'memory',
  step_config: { operation, memory_key: 'a', value_source: '"text"' },
});
const question = { number: 1, title: 'Approve', step_type: 'human_input', step_config: { prompt: 'Well?' } };

const failureOf = ({ view }: Awaited<ReturnType<typeof runTestChain>>) =>
  firstError(view.chains.get(topScope)!)!;

test('a failure in a nested chain reads in Russian, and CARL’s record keeps the English', async () => {
  const sub_chain = { steps: [memory(1, 'write'), memory(2, 'append')] };
  const run = await runTestChain([
    { number: 1, title: 'Outer', step_type: 'agent_handoff', step_config: {}, sub_chain },
  ]);
  expect(describe(failureOf(run), 'ru')).toBe(
    'Шаг 1 (Outer): Вложенная цепочка: ошибка. Шаг 2 (append): Нельзя добавить значение в default.a: там хранится не список.',
  );
  expect(run.row(1).error_message).toBe(
    'The nested chain failed: Step 2 (append): Cannot append to default.a: it does not hold a list.',
  );
});

test('only the terminal names a flag', async () => {
  const failure = failureOf(await runTestChain([question]));
  expect(describe(failure, 'terminal')).toContain('--answer');
  expect(describe(failure, 'en')).toContain('There is nobody to ask.');
  expect(describe(failure, 'en') + describe(failure, 'ru')).not.toContain('--');
});

test('the answer of a chain that ends with a question is what the person said', async () => {
  expect((await runTestChain([question], { answers: ['yes'] })).answer).toBe('yes');
});

test('an invalid chain’s faults read in Russian', async () => {
  const steps = [{ ...question, dependencies: [7] }];
  const error = await Promise.try(() => parseChain({ steps })).catch((thrown: unknown) => thrown);
  expect(describe(reasonOf(error), 'ru')).toBe('В цепочке есть ошибки:\n- шаг 1, dependencies: Шага 7 нет.');
  expect(error).toMatchObject({
    params: { faults: '- step 1, dependencies: names step 7, which does not exist' },
  });
});

test('a program is given a cause as text, in both languages', () => {
  expect(new RepriseError('endpoint-failed', causeOf(new RepriseError('reply-empty'))).params).toEqual({
    cause: 'The model gave an empty reply.',
    cause_ru: 'Модель дала пустой ответ.',
  });
});

test('a cause that was stored in two languages reads in each', () => {
  const stored = {
    code: 'run-file-doubtful',
    params: { name: 'a.pdf', cause: 'A scan.', cause_ru: 'Скан.' },
  };
  expect(describe(stored, 'ru')).toContain('«a.pdf»: Скан.');
  expect(describe(stored, 'en')).toContain('“a.pdf”: A scan.');
});

test('a code of a later release gives the stored English', () => {
  expect(describe({ code: 'not-yet', params: {}, message: 'It failed.' }, 'ru')).toBe('It failed.');
});

test('the answer of a chain that ends with an MCP resource is not cut', async () => {
  const text = 'Clause. '.repeat(300).trim();
  const step_config = { server: { server_name: 'files', command: 'serve' }, resource_uri: 'file:///a' };
  const mcp = { request: async () => ({ contents: [{ text }] }) };
  const steps = [{ number: 1, title: 'Fetch', step_type: 'mcp_resource', step_config }];
  expect((await runTestChain(steps, { ports: { mcp } })).answer).toBe(text);
});
