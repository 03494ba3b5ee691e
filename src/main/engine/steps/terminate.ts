import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import { anyJson, fields, optional } from '../../chain/fields.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { historyEntry } from '../history-entry.ts';
import { resultText } from '../python/text.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields(
  {
    output_source: optional(
      z.string().regex(/^\$/, refusedAs('fault-no-dollar')).meta({ role: 'reference' }),
    ),
    // Null is an output like any other.
    output: anyJson.optional(),
    reason: z.string().default(''),
  },
  ['output_source', 'output', 'reason'],
).refine(({ output, output_source }) => (output === undefined) !== (output_source === null), {
  path: ['output_source'],
  ...refusedAs('fault-one-output'),
});

export const terminateStep: StepType<{ step_config: z.output<typeof configSchema> }> = {
  traits: { family: 'flow', format: 15, ends: true },
  blank: () => ({ step_config: { output_source: blankSource.reference } }),
  schema: fields({ step_config: configSchema }),

  needs: ({
    own: {
      step_config: { output_source: source },
    },
  }) => ({
    references: source === null ? [] : [{ key: 'step_config.output_source', source }],
    waves: 'terminate',
  }),

  run(step, context) {
    const { output, output_source: source, reason } = step.own.step_config;
    const data = source === null ? output : context.find(source);
    if (data === undefined) throw new RepriseError('reference-finds-nothing', { source: source ?? '' });
    const result = resultText(data);
    return {
      result,
      data,
      entry: historyEntry(step, context.inputs.language, { label: 'TERMINATE', body: result }),
      ends: { reason },
    };
  },
};
