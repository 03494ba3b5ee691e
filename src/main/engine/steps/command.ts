import { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { refusedAs } from '../../chain/faults.ts';
import { fields, optional, reference } from '../../chain/fields.ts';
import { reachable } from '../../chain/graph.ts';
import type { JsonObject } from '../../chain/json.ts';
import { finding } from '../../messages/findings/index.ts';
import { message, type MessageCode } from '../../messages/index.ts';
import type { ProgramUse } from '../ports/programs.ts';
import { isInterpreter } from '../programs/confirm.ts';
import { commandIds, localRunFields, refineNetwork, word } from '../programs/fields.ts';
import { checkLocalRun, localUse, mappedTexts, runLocally } from '../programs/local-run.ts';
import { identityOf, readPlan } from '../programs/plan.ts';
import { checkUnforeseen, feedsOf, unforeseen } from '../programs/sources.ts';
import { valueText } from '../programs/words.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';
import type { PlanOwn } from './command-plan.ts';

const planOfStep = /^\$steps\.(-?\d+)\.result_data\.plan$/;

const configSchema = fields(
  {
    command: z.array(word).default([]),
    plan_source: optional(reference),
    planned_capability_ids: commandIds.default([]),
    stdin_source: optional(reference),
    ...localRunFields,
  },
  [
    'command',
    'plan_source',
    { key: 'planned_capability_ids', when: { plan_source: 'set' } },
    'input_mapping',
    'stdin_source',
    'working_dir',
  ],
)
  .superRefine(refineNetwork)
  .superRefine(({ command, plan_source: source, planned_capability_ids: ids, input_mapping }, context) => {
    const refuse = (fault: MessageCode, ...path: (string | number)[]): void =>
      context.addIssue({ code: 'custom', path, ...refusedAs(fault) });
    if (source === null) {
      if (!command[0]) refuse('fault-empty', 'command', ...(command.length > 0 ? [0] : []));
      if (ids.length > 0) refuse('fault-only-with-plan', 'planned_capability_ids');
      return;
    }
    if (command.length > 0) refuse('fault-not-with-plan', 'command');
    if (Object.keys(input_mapping).length > 0) refuse('fault-not-with-plan', 'input_mapping');
    if (ids.length === 0) refuse('fault-empty', 'planned_capability_ids');
    if (!source.startsWith('$metadata.') && !planOfStep.test(source)) refuse('fault-not-plan', 'plan_source');
  });

type Config = z.output<typeof configSchema>;

function useOf(config: Config): Omit<ProgramUse, 'words'> {
  const own = (['plan_source', 'stdin_source'] as const).flatMap((key) => {
    const source = config[key];
    return source === null ? [] : [{ key, source }];
  });
  return { kind: 'command', text: null, ...localUse(config, own) };
}

const asksFirst = (config: Config): boolean =>
  config.plan_source !== null ||
  (isInterpreter(config.command[0] ?? '') && unforeseen(useOf(config).feeds).length > 0);

async function wordsOf(
  config: Config,
  context: StepContext,
): Promise<{ words: string[]; added: string[]; origin: JsonObject }> {
  if (config.plan_source === null) {
    const added = mappedTexts(config, context).map(([, text]) => text);
    return { words: config.command, added, origin: { command_source: 'static', command: config.command } };
  }
  const { command, added } = await readPlan(config.plan_source, config.planned_capability_ids, context);
  return { words: command.command, added, origin: { command_source: 'planned', ...identityOf(command) } };
}

export const commandStep: StepType<{ step_config: Config }> = {
  traits: { family: 'outside', format: 2 },
  blank: () => ({ step_config: { command: [''], network: 'host' } }),
  schema: fields({ step_config: configSchema }),

  faultsAmong({ number, own: { step_config: config } }, { steps }) {
    const [, written] = planOfStep.exec(config.plan_source ?? '') ?? [];
    if (written === undefined) return [];
    const byNumber = new Map(steps.map((step) => [step.number, step]));
    const planner = byNumber.get(Number(written));
    const above = reachable(number, (from) => byNumber.get(from)?.dependencies ?? []);
    if (planner?.step_type !== 'command_plan' || !above.has(planner.number))
      return [
        { key: 'step_config.plan_source', problem: message('fault-plan-not-above', { step: written }) },
      ];
    const { capability_ids: offered } = (planner as Step<PlanOwn>).own.step_config;
    const ids = offered.filter((id) => !config.planned_capability_ids.includes(id)).join(', ');
    const problem = message('fault-plan-ids-unlisted', { step: written, ids });
    return ids ? [{ key: 'step_config.planned_capability_ids', problem }] : [];
  },

  needs({ own: { step_config: config } }) {
    const use = useOf(config);
    const planned = config.planned_capability_ids.map((commandId) => ({ ...use, commandId }));
    const programs = config.plan_source === null ? [{ ...use, words: config.command }] : planned;
    return {
      references: use.feeds,
      programs: config.runtime === 'local' ? programs : [],
      commands: config.planned_capability_ids,
      confirms: asksFirst(config),
    };
  },

  check({ own: { step_config: config } }) {
    const { plan_source: source } = config;
    return [
      ...checkLocalRun(config),
      ...(source === null
        ? checkUnforeseen('values-reach-arguments', feedsOf('input_mapping', config.input_mapping))
        : [finding('values-reach-arguments', { sources: source })]),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const { words, added, origin } = await wordsOf(config, context);
    const start = {
      label: 'COMMAND',
      use: { ...useOf(config), words },
      added,
      stdin: config.stdin_source === null ? '' : valueText(context.resolve(config.stdin_source)),
      asks: asksFirst(config),
      data: { ...origin, resolved_argument_count: added.length },
    };
    return runLocally(step, config, start, context);
  },
};
