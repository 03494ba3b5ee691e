import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import type { StepType } from '../../../src/main/engine/step-type.ts';
import { stepTypes } from '../../../src/main/engine/steps/index.ts';
import { viewOf } from '../../../src/main/log/reducer.ts';
import { randomSteps, replanned, resultsOf, revealingWorld } from '../../support/random-chains.ts';
import { runTestChain } from '../../support/run-chain.ts';

// Some results say how long they took, and later steps read them.
beforeAll(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterAll(() => void vi.useRealTimers());

const delays = fc.array(fc.nat(40), { minLength: 1, maxLength: 8 });
const workers = fc.constantFrom<number | string>(1, 2, 3, 'auto');
const replanning = fc.constantFrom(null, {
  checkers: [{ result_substrings: ['1'], feedback_on_match: ['Try again'] }],
  budgets: { fail_on_budget_exhaustion: false },
});

test('the random chains hold steps of the newer types that succeed', async () => {
  const succeeded = new Set<string>();
  for (const steps of await fc.sample(randomSteps({ steering: true }), { numRuns: 200, seed: 1 })) {
    const { view } = await runTestChain(steps, { ...revealingWorld(), failFast: false });
    for (const { outcome, stepType } of view.executions.values()) if (outcome) succeeded.add(stepType);
  }
  const newer = Object.entries<StepType>(stepTypes).filter(([, { traits }]) => traits.format);
  expect(newer.map(([name]) => name).filter((name) => !succeeded.has(name))).toEqual([]);
});

test.for([
  { mode: 'waves', eager: false },
  { mode: 'an eager run', eager: true },
])('in $mode, results depend on neither timing nor max_workers', async ({ eager }) => {
  await fc.assert(
    fc.asyncProperty(
      randomSteps({ steering: !eager }),
      delays,
      workers,
      async (steps, timing, max_workers) => {
        const plain = await runTestChain(
          { steps, max_workers: 1 },
          { ...revealingWorld(), eager, failFast: false },
        );
        const shuffled = await runTestChain(
          { steps, max_workers },
          { ...revealingWorld(timing), eager, failFast: false },
        );
        expect(resultsOf(shuffled)).toEqual(resultsOf(plain));
      },
    ),
  );
});

test('every step, a join too, runs exactly once and only after its dependencies', async () => {
  await fc.assert(
    fc.asyncProperty(
      randomSteps({ steering: false }),
      delays,
      workers,
      fc.boolean(),
      async (steps, timing, max_workers, eager) => {
        const { events } = await runTestChain(
          { steps, max_workers },
          { ...revealingWorld(timing), eager, failFast: false },
        );
        for (const { number, dependencies } of steps) {
          const starts = events.flatMap((event, index) =>
            event.type === 'step-started' && event.head.step === number ? [index] : [],
          );
          expect(starts).toHaveLength(1);
          const ended = events
            .slice(0, starts[0])
            .flatMap((event) =>
              event.type === 'step-succeeded' || event.type === 'step-failed' ? [event.execution] : [],
            );
          expect(ended).toEqual(expect.arrayContaining(dependencies.map((dependency) => `${dependency}#1`)));
        }
      },
    ),
  );
});

test('every run ends, with one row a step and nothing left running', async () => {
  await fc.assert(
    fc.asyncProperty(
      randomSteps({ steering: true }),
      delays,
      replanning,
      fc.boolean(),
      fc.boolean(),
      async (steps, timing, replan_policy, failFast, eager) => {
        const { view, rows } = await runTestChain(replanned(steps, replan_policy), {
          ...revealingWorld(timing),
          failFast,
          eager,
        });
        expect(view.status).toMatch(/succeeded|failed/);
        const planned = rows.flatMap((row) => row.result_data?.step_numbers ?? []);
        expect(rows.map((row) => row.step_number).sort((a, b) => a - b)).toEqual([
          ...steps.map((_, index) => index + 1),
          ...planned.sort((a, b) => a - b),
        ]);
        expect([...view.executions.values()].filter((execution) => execution.status === 'running')).toEqual(
          [],
        );
        expect(view.openEffects.size).toBe(0);
      },
    ),
  );
});

test('a run that is cut off or cancelled at any point resumes to the same result, and pays for no reply twice', async () => {
  await fc.assert(
    fc.asyncProperty(
      randomSteps({ steering: true }),
      delays,
      replanning,
      fc.nat(),
      fc.boolean(),
      fc.boolean(),
      async (steps, timing, replan_policy, point, crash, eager) => {
        const chain = replanned(steps, replan_policy);
        const options = { ...revealingWorld(timing), failFast: false, eager };
        const whole = await runTestChain(chain, options);
        const cut = 1 + (point % (whole.events.length - 1));

        const control = createRunControl();
        let seen = 0;
        const earlier = crash
          ? whole.events.slice(0, cut)
          : (
              await runTestChain(chain, {
                ...options,
                control,
                onEvent: () => ++seen === cut && control.cancel(),
              })
            ).events;
        const resumed = await runTestChain(chain, { ...options, earlier });

        // The one exception: a program that may have acted is not started again.
        const cutShort = [...viewOf(earlier).effects.values()].filter(
          ({ call, end }) => call.kind === 'program' && (!end || end.error?.kind === 'aborted'),
        );
        for (const { execution } of cutShort)
          expect(resumed.view.executions.get(execution)).toMatchObject({
            failure: { code: 'program-cut-short' },
            effects: { length: 1 },
          });
        if (cutShort.length > 0) return;

        expect(resultsOf(resumed)).toEqual(resultsOf(whole));
        const paidBefore = earlier.filter(
          (event) => event.type === 'effect-finished' && event.end.reply && !event.end.error,
        ).length;
        expect(paidBefore + resumed.requests.length).toBe(whole.requests.length);
      },
    ),
    { numRuns: 300 },
  );
});

test('a rerun from any step gives the same result when nothing has changed', async () => {
  await fc.assert(
    fc.asyncProperty(
      randomSteps({ steering: true }),
      replanning,
      fc.nat(),
      async (steps, replan_policy, pick) => {
        const options = { ...revealingWorld(), failFast: false };
        const first = await runTestChain(replanned(steps, replan_policy), options);
        const again = await runTestChain(replanned(steps, replan_policy), {
          ...options,
          reuse: { view: first.view, fromStep: (pick % steps.length) + 1 },
        });
        expect(resultsOf(again)).toEqual(resultsOf(first));
      },
    ),
  );
});
