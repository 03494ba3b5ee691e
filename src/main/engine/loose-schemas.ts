// Validation takes any object in these places. These are the keys that mean something there, for forms and preflight.
import { z } from 'zod';
import { fields, stepNumber, toolName } from '../chain/fields.ts';
import { llmConfigSchema } from '../chain/model-settings.ts';
import { metricTypes } from './metrics.ts';

export const stepGroupsSchema = z.array(
  fields({ name: z.string().optional(), steps: z.array(stepNumber), llm_config: llmConfigSchema.optional() }),
);

const metric = z.xor(
  [...metricTypes].map(([type, { field }]) =>
    z.object({
      type: z.literal(String(type)),
      ...(field && { [field]: field === 'tool_name' ? toolName : z.string() }),
      name: z.string().optional(),
    }),
  ),
);

export const metricsSchema = z.array(metric);
