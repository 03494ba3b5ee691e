// The fixture is a run of release 66cf77e, whose events hold English alone. Its debate failed at the fourth turn.
import { expect, test } from 'vitest';
import { purposeOfCall, topScope, type RunEvent } from '../../src/main/log/events.ts';
import { viewOf } from '../../src/main/log/reducer.ts';
import { carlRow, firstError } from '../../src/main/log/rows.ts';
import { describe } from '../../src/main/messages/index.ts';
import stored from '../fixtures/events/66cf77e-broken-debate.json' with { type: 'json' };
import { runTestChain } from '../support/run-chain.ts';

const events = stored.events as RunEvent[];

const purposesIn = ({ effects }: ReturnType<typeof viewOf>) =>
  [...effects.values()].flatMap(({ call }) =>
    call.kind === 'model' ? describe(purposeOfCall(call), 'ru') : [],
  );

test('failures and purposes that have no code are shown as they were stored', () => {
  const view = viewOf(events);
  expect(describe(firstError(view.chains.get(topScope)!)!, 'ru')).toBe(
    'Шаг 3 (Argue): The model server answered 403.',
  );
  expect(purposesIn(view)).toContain('round 2: buyer');
});

test('a checker’s request is not taken for the step’s own', () => {
  const [transform] = viewOf(events).executions.values();
  expect(transform!.effects).toHaveLength(1);
  expect(carlRow(transform!).model).toBeNull();
});

test('the run resumes, and pays only for what had no reply', async () => {
  const resumed = await runTestChain(stored.chain, {
    input: 'Motion',
    earlier: events,
    reply: ({ settings }) => (settings.model === 'checker' ? '{"action":"continue"}' : 'Fresh.'),
  });
  expect(resumed.status).toBe('succeeded');
  expect(purposesIn(resumed.view).slice(-resumed.requests.length)).toEqual([
    'Раунд 2 · seller',
    'Судья',
    'Проверка careful',
  ]);
  expect(resumed.row(3).result_data.transcript.map(({ argument }: any) => argument)).toEqual([
    'Turn 1.',
    'Turn 2.',
    'Turn 3.',
    'Fresh.',
  ]);
});
