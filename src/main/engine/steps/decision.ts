import type { z } from 'zod';
import { fields } from '../../chain/fields.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { outputChanges, outputWrites, storesAtOutputKey } from '../agents/output-key.ts';
import { answerLine, answerText, readAnswers, usageOf } from '../decisions/answers.ts';
import {
  decisionConfigSchema,
  stateSources,
  useOf,
  wholeTask,
  type DecisionConfig,
} from '../decisions/config.ts';
import { bodyOf, stateOf } from '../decisions/request.ts';
import { StepFailure, TimedOut } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { decisionProviders, type DecisionProvider, type DecisionUse } from '../ports/decisions.ts';
import { ModelError } from '../ports/model.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';
import { sleep } from '../timing.ts';

const schema = fields({ step_config: decisionConfigSchema });

const firstPause = 0.5;
const longestPause = 8;
const longestAskedPause = 30;

const homes: Record<DecisionProvider, RegExp> = {
  openai: /(^|\.)api\.openai\.com$/,
  azure_openai: /\.azure\.(com|us|cn)$/,
  openrouter: /(^|\.)openrouter\.ai$/,
};

function checkKeyGoesHome({ baseUrl, keyVariable: variable }: DecisionUse): Finding[] {
  const host = new URL(baseUrl).hostname;
  const strays = (Object.keys(homes) as DecisionProvider[]).some(
    (provider) => decisionProviders[provider].keyVariable === variable && !homes[provider].test(host),
  );
  return strays ? [finding('decision-key-strays', { variable, host })] : [];
}

const modelOf = ({ model }: JsonObject, config: DecisionConfig): string =>
  typeof model === 'string' && model ? model : config.model;

async function ask(config: DecisionConfig, body: JsonObject, context: StepContext): Promise<JsonObject> {
  const use = useOf(config);
  const call = { kind: 'decision', name: config.model, request: { url: use.baseUrl, ...body } } as const;
  for (let retries = 0; ; retries++) {
    try {
      return await context.perform(call, (signal) => context.ports.decisions.ask(use, body, signal), {
        timeout: config.timeout,
        spent(response) {
          const usage = usageOf(response);
          return usage && { model: modelOf(response, config), usage };
        },
      });
    } catch (error) {
      const failed = error instanceof ModelError ? error : undefined;
      if (retries === config.max_retries || !(failed?.transient || error instanceof TimedOut)) throw error;
      const asked = Math.min(failed?.retryAfter ?? 0, longestAskedPause);
      await sleep(asked || Math.min(firstPause * 2 ** retries, longestPause), context.signal);
    }
  }
}

export const decisionStep: StepType<z.output<typeof schema>> = {
  traits: { family: 'model', format: 14, stores: storesAtOutputKey },
  blank: () => ({
    step_config: { model: '', questions: [{ name: 'answer', type: 'predicate', instructions: '' }] },
  }),
  schema,

  needs: ({ own: { step_config: config } }) => ({
    references: stateSources(config).map(([key, source]) => ({ key: `step_config.${key}`, source })),
    writes: outputWrites(config),
    decisions: [useOf(config)],
  }),

  check({ own: { step_config: config } }, { inputs }) {
    const use = useOf(config);
    const hasTwoStates = config.state_template !== null && config.state_source !== wholeTask;
    const missesFiles = inputs.files.length > 0 && use.sources.every((source) => source === wholeTask);
    return [
      ...checkKeyGoesHome(use),
      finding('decision-price-unknown', { model: config.model }),
      ...(hasTwoStates ? [finding('decision-source-unused')] : []),
      ...(missesFiles ? [finding('decision-sees-no-files')] : []),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const response = await ask(config, bodyOf(config, stateOf(config, context)), context);
    const answers = [...readAnswers(config, response)];
    const [name = '', primary] = answers.find(([key]) => key === config.primary_question) ?? answers[0] ?? [];
    const result = primary ? answerText(primary) : '';
    const uncertain = answers.filter(([, answer]) => answer.uncertain);
    const data: Json = {
      provider: config.provider,
      requested_model: config.model,
      model: modelOf(response, config),
      request_id: response.id ?? null,
      primary_question: name,
      decision: primary?.value ?? null,
      answers: Object.fromEntries(answers),
      uncertain_questions: uncertain.map(([key]) => key),
      usage: response.usage ?? null,
      cost_usd: usageOf(response)?.cost ?? null,
    };
    const unsettled = uncertain.filter(([, answer]) => !answer.fallback_applied).map(([key]) => key);
    if (config.fail_on_uncertain && unsettled.length > 0)
      throw new StepFailure(message('decision-uncertain', { names: unsettled.join(', ') }), { result, data });

    const body = answers.map(([key, answer]) => answerLine(key, answer)).join('; ');
    return {
      result,
      data,
      entry: historyEntry(step, context.inputs.language, { label: 'DECISION', body }),
      changes: outputChanges(config, Object.fromEntries(answers.map(([key, { value }]) => [key, value]))),
    };
  },
};
