import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { listRuns } from '../../src/main/app/history/list.ts';
import { loadRun } from '../../src/main/app/runs/index.ts';
import { sha256Of } from '../../src/main/library/blobs.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { reprise, startReprise } from '../support/cli.ts';
import { inLine, llmStep, scriptedModel, seeded, typedStep } from '../support/runs.ts';
import type { ScriptedRequest } from '../support/scripted-model.ts';

const after = (...dependencies: number[]) => ({ dependencies });
const remember = (number: number, more: object) =>
  typedStep(
    number,
    'memory',
    { operation: 'append', memory_key: 'seen', value_source: '$history[-1]' },
    more,
  );

const chain = {
  metadata: { care: { task_description: 'Plan the launch' } },
  replan_policy: {
    checkers: [{ type: 'rule_based', result_substrings: ['UNSURE'], feedback_on_match: ['Commit to it'] }],
  },
  steps: [
    llmStep(1, 'Open'),
    llmStep(2, 'Draft', after(1)),
    remember(3, { ...after(2), loop_back_to: 2, loop_config: { max_iterations: 2 } }),
    llmStep(4, 'Look left', after(3)),
    llmStep(5, 'Look right', { ...after(3), checkpoint: true }),
    typedStep(
      6,
      'agent_handoff',
      { output_memory_key: 'inner' },
      {
        ...after(4, 5),
        sub_chain: { steps: inLine<any>(llmStep(1, 'Dig'), remember(2, {}), llmStep(3, 'Surface')) },
      },
    ),
    llmStep(7, 'Decide', after(6)),
    typedStep(
      8,
      'conditional',
      { branches: [{ condition: 'contains:Reply', next_step: 9 }], default_step: 10 },
      after(7),
    ),
    llmStep(9, 'Go ahead', after(8)),
    llmStep(10, 'Hold back', after(8)),
    llmStep(11, 'Close', after(9, 10)),
  ],
};

/** A reply depends on its whole prompt, so any difference in what a step sees shows in the result. */
function replyTo({ text }: ScriptedRequest): string {
  return text.includes('Decide') && !text.includes('Commit to it')
    ? 'UNSURE'
    : `Reply ${sha256Of(text).slice(0, 8)}`;
}

function outcomeOf({ result, reprise }: any) {
  return {
    rows: result.step_results.map((row: any) => [row.step_number, row.success, row.skipped, row.result]),
    history: result.history,
    replans: result.replan_events,
    tokens: result.token_usage,
    memory: reprise.memory,
  };
}

test.for([1, 2, 3, 4])(
  'killed at seeded points and resumed, a run ends as an unbroken one (seed %i)',
  async (seed) => {
    const random = seeded(seed * 7919);
    const model = await scriptedModel(replyTo);
    const cwd = tempFolder({ 'chain.json': JSON.stringify(chain) });
    const unbroken = (
      await reprise(['run', 'chain.json', '--json'], { home: tempFolder(), cwd, env: model.env })
    ).json();
    const calls = model.requests.length;
    expect(unbroken.result.replan_events.map(({ final_action }: any) => final_action)).toContain(
      'replan_from_checkpoint',
    );
    expect(unbroken.result.step_results.filter(({ skipped }: any) => skipped)).toHaveLength(1);
    expect(unbroken.reprise.memory.default.seen).toHaveLength(3);

    const app = testApp();
    const options = { home: app.home, cwd, env: model.env };
    const repliesStored = (id: string) =>
      [...loadRun(app, id).view.effects.values()].filter(({ end }) => end?.reply && !end.error).length;
    let command = ['run', 'chain.json', '--json'];
    let [id, stored] = ['', 0];
    for (let kills = 0; kills < 3; kills++) {
      const { child, ended } = startReprise(command, options);
      const [answered, delay] = [1 + Math.floor(random() * 3), random() * 12];
      let asked = 0;
      // The kill lands in a request, as its reply is being stored, or among the steps that follow it.
      model.script = async (request) => {
        if (++asked === answered) void sleep(delay).then(() => child.kill('SIGKILL'));
        if (asked > answered) await ended;
        return replyTo(request);
      };
      expect((await ended).code).toBe('SIGKILL');
      const [run] = listRuns(app).runs;
      expect(run!.status).toBe('interrupted');
      id = run!.id;
      // A request is sent only after the replies that it follows are stored. Two steps run side by side.
      expect(repliesStored(id) - stored).toBeGreaterThanOrEqual(answered - 2);
      stored = repliesStored(id);
      command = ['runs', 'resume', id, '--json'];
    }

    model.script = replyTo;
    model.requests.length = 0;
    const resumed = (await reprise(command, options)).json();
    expect(outcomeOf(resumed)).toEqual(outcomeOf(unbroken));
    expect(model.requests).toHaveLength(calls - stored);
    expect(repliesStored(id)).toBe(calls);
  },
);
