import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  dictionary,
  distinct,
  fields,
  integer,
  jsonSchema,
  notBlank,
  optional,
  prose,
  requiredProse,
  runReference,
  seconds,
  toolName,
} from '../../chain/fields.ts';

/** The function by which the model ends its work. */
export const finishName = 'finish';

const offeredTool = toolName
  .regex(/\S/, refusedAs('fault-empty'))
  .refine((name) => name !== finishName, refusedAs('fault-reserved', { name: finishName }))
  .meta({ role: 'tool-name' });

export const agentConfigSchema = fields(
  {
    goal: requiredProse,
    system_prompt: prose.default(''),
    tools: z.array(offeredTool).min(1).check(distinct()),
    input_mapping: dictionary(runReference).default({}),
    max_iterations: integer(1).default(8),
    max_tool_calls: integer(0).default(12),
    max_tokens: optional(integer(1)),
    timeout_seconds: seconds.default(120),
    model_timeout_seconds: seconds.default(60),
    tool_timeout_seconds: seconds.default(30),
    max_tool_result_chars: integer(256).default(16_000),
    max_transcript_chars: integer(1024).default(100_000),
    output_schema: optional(jsonSchema),
    output_key: optional(notBlank),
    output_namespace: notBlank.default('agent'),
  },
  ['goal', 'tools', 'input_mapping', 'max_iterations'],
);

export type AgentConfig = z.output<typeof agentConfigSchema>;
