import type { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { fields } from '../../chain/fields.ts';
import type { JsonObject } from '../../chain/json.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { describe, message } from '../../messages/index.ts';
import type { Language } from '../../messages/wording.ts';
import { agentConfigSchema, type AgentConfig } from '../agents/agent-config.ts';
import { agentLimits, runAgentLoop } from '../agents/agent-loop.ts';
import { agentWording, readsFilesItself } from '../agents/agent-prompt.ts';
import { outputChanges, outputWrites, type OutputKey } from '../agents/output-key.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { checkIdleTimeout, checkLiteralText } from '../llm/check.ts';
import { requestFields } from '../llm/fields.ts';
import { checkSeesSomething } from '../prompts/mapped-inputs.ts';
import { resultText } from '../python/text.ts';
import { fileNamedBy, visibleTo } from '../reading/files.ts';
import { withChosenPages } from '../run-inputs.ts';
import { mappedReferences } from '../sources.ts';
import type { CheckContext, StepType } from '../step-type.ts';

const schema = fields({ step_config: agentConfigSchema, ...requestFields });

type Own = z.output<typeof schema>;

const reachingTags = ['external', 'web', 'code'];

const outputKeyOf = ({ output_key, output_namespace }: AgentConfig): OutputKey => ({
  output_memory_key: output_key,
  output_namespace,
});

function checkReach({ tools }: AgentConfig, context: CheckContext): Finding[] {
  const reaching = tools.filter((name) =>
    context.findTool(name)?.tags.some((tag) => reachingTags.includes(tag)),
  );
  return reaching.length > 0 ? [finding('agent-reaches-out', { tools: reaching.join(', ') })] : [];
}

/** Files that go whole into the first request count against the transcript. */
function checkRoomForFiles(step: Step<Own>, { inputs }: CheckContext): Finding[] {
  const config = step.own.step_config;
  if ((inputs.reading ?? 'whole') !== 'whole') return [];
  const sources = Object.values(config.input_mapping);
  const files = withChosenPages(inputs);
  const held = [
    ...(sources.includes('$outer_context') && !readsFilesItself(config) ? visibleTo(step, files) : []),
    ...sources.flatMap((source) => fileNamedBy(source, files) ?? []),
  ];
  const length = held.reduce((all, { text }) => all + text.length, 0);
  const limit = config.max_transcript_chars;
  return length > limit ? [finding('agent-files-too-long', { length, limit })] : [];
}

export const agentStep: StepType<Own> = {
  traits: {
    family: 'agents',
    format: 4,
    requiresTools: true,
    stores: { keyIn: 'output_key', namespaceIn: 'output_namespace' },
  },
  blank: () => ({ step_config: { goal: '', tools: [], input_mapping: { task: '$outer_context' } } }),
  schema,

  needs({ own: { step_config: config, llm_config } }, chain) {
    const sources = Object.values(config.input_mapping);
    const request = {
      settings: [llm_config, chain.default_llm_config],
      text: (language: Language) =>
        [agentWording[language].rules, config.system_prompt, config.goal].join('\n'),
      subject: config.goal,
      references: readsFilesItself(config)
        ? sources.filter((source) => source !== '$outer_context')
        : sources,
    };
    const later = config.max_iterations - 1;
    const calls = { least: 0, most: Math.min(config.max_tool_calls, config.max_iterations) };
    return {
      references: mappedReferences(config.input_mapping),
      writes: outputWrites(outputKeyOf(config)),
      tools: config.tools.map((name) => ({ name, calls, modelWritesArguments: true })),
      requests: [
        { ...request, least: 1, most: 1 },
        { ...request, least: 0, most: later, ownReplies: later, followsUp: true },
      ],
    };
  },

  check(step, context) {
    const { step_config: config, llm_config } = step.own;
    return [
      ...checkSeesSomething(config.input_mapping),
      ...checkReach(config, context),
      ...checkRoomForFiles(step, context),
      ...checkLiteralText('goal', config.goal),
      ...checkIdleTimeout('llm_config', llm_config),
    ];
  },

  async run(step, context) {
    const { step_config: config, llm_config, retry_max } = step.own;
    const requesting = { settings: [llm_config, context.chain.default_llm_config], retryMax: retry_max };
    const { end, iterations, toolCalls, transcript } = await runAgentLoop(config, requesting, context);
    const dataOf = (outcome: string, stop_reason: string): JsonObject => ({
      outcome,
      output: 'output' in end ? end.output : null,
      stop_reason,
      iterations,
      tool_calls: toolCalls,
      tools: config.tools,
      transcript,
    });
    if ('failure' in end)
      throw new StepFailure(end.failure, { data: dataOf('failed', describe(end.failure, 'terminal')) });
    if ('limit' in end) {
      const limit = config[agentLimits[end.limit]] ?? 0;
      const outcome = end.limit === 'max_iterations' ? 'incomplete' : 'budget_exhausted';
      throw new StepFailure(message(`agent-${end.limit}`, { limit }), { data: dataOf(outcome, end.limit) });
    }
    const result = resultText(end.output);
    return {
      result,
      data: dataOf('completed', 'finish'),
      entry: historyEntry(step, context.inputs.language, { label: 'AGENT', body: result }),
      changes: outputChanges(outputKeyOf(config), end.output),
    };
  },
};
