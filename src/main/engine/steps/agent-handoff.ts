import { z } from 'zod';
import { nestedChains } from '../../chain/chain.ts';
import { boolean, fields } from '../../chain/fields.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { checkResultIsUsed, delegate, delegationFields, delegationNeeds } from '../agents/delegation.ts';
import { checkDefaultsReach, missingPart } from '../agents/nested-checks.ts';
import { storesAtOutputKey } from '../agents/output-key.ts';
import { historyEntry } from '../history-entry.ts';
import type { NestedRun } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      ...delegationFields,
      output_namespace: z.string().default('handoff'),
      share_memory: boolean.default(false),
    },
    ['input_mapping', 'output_memory_key'],
  ),
});

const status = {
  en: ({ success, rowCount }: NestedRun) => ({
    label: 'HANDOFF',
    body: `Sub-chain ${success ? 'completed' : 'failed'}. ${rowCount} steps executed.`,
  }),
  ru: ({ success, rowCount }: NestedRun) => ({
    label: 'ПЕРЕДАЧА',
    body: `Подцепочка ${success ? 'завершена' : 'завершилась с ошибкой'}. Выполнено шагов: ${rowCount}.`,
  }),
};

export const agentHandoffStep: StepType<z.output<typeof schema>> = {
  traits: { family: 'agents', nests: 'sub_chain', stores: storesAtOutputKey, role: { is: 'delegation' } },
  blank: () => ({ step_config: {} }),
  schema,
  needs: ({ own: { step_config: config } }) => ({
    ...delegationNeeds(config),
    sharesMemory: config.share_memory,
  }),

  check(step, context) {
    const [chain] = nestedChains(step);
    if (!chain) return [missingPart(step, 'sub_chain')];
    const config = step.own.step_config;
    return [
      ...(config.share_memory ? [] : checkResultIsUsed(step, config, context)),
      ...checkDefaultsReach(context.chain, [chain]),
    ];
  },

  async run(step, context) {
    const [chain] = nestedChains(step);
    if (!chain) throw new RepriseError(missingPart(step, 'sub_chain'));
    const config = step.own.step_config;
    const { language } = context.inputs;
    const { run, result, data, changes } = await delegate(config, { chain }, context);
    return {
      result,
      data,
      entry: historyEntry(step, language, status[language](run)),
      changes: [...(config.share_memory ? run.memory.asChanges() : []), ...changes],
    };
  },
};
