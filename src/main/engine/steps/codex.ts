import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import type { Step } from '../../chain/chain.ts';
import { boolean, fields, notBlank, number, optional, prose, withOlderKeys } from '../../chain/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import type { EffectEnd } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import type { ProgramUse } from '../ports/programs.ts';
import {
  agentChanges,
  agentFields,
  agentNeeds,
  agentUse,
  checkAgent,
  countIn,
  maxAgentOutputBytes,
  objectIn,
  option,
  prepareAgent,
  sessionKey,
  structuredAnswer,
} from '../programs/coding-agent.ts';
import { byteLength, lastWords } from '../programs/words.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { CheckContext, StepType } from '../step-type.ts';

const name = 'Codex';

const olderKeys = {
  instruction: 'task',
  thread_id_source: 'resume_session',
  store_thread_key: 'store_session_key',
  timeout_seconds: 'timeout',
};

const configSchema = withOlderKeys(
  olderKeys,
  fields(
    {
      task: prose.trim().min(1).max(16_000).meta({ role: 'prose' }),
      ...agentFields,
      output_namespace: notBlank.default('codex'),
      timeout: number(z.number().positive().max(3600)).default(300),
      sandbox: z.enum(['read-only', 'workspace-write']).default('read-only'),
      reasoning_effort: optional(z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh'])),
      developer_instructions: optional(prose),
      ephemeral: boolean.default(true),
      max_input_bytes: number(z.int().min(1024).max(1_048_576)).default(131_072),
    },
    ['task', 'input_mapping', 'cwd', 'sandbox'],
  ),
);

type Config = z.output<typeof configSchema>;
type Own = { step_config: Config };

type Turn = {
  exit_code: number;
  stderr: string;
  thread_id: Json;
  answer: string;
  /** Null if the turn never ended. */
  end: { usage: Json } | { error: string } | null;
};

const setting = (key: string, value: string | null): string[] =>
  option('--config', value && `${key}=${JSON.stringify(value)}`);

const argumentsOf = (config: Config, session: string | null): string[] => [
  'exec',
  '--json',
  '--skip-git-repo-check',
  ...option('--sandbox', config.sandbox),
  ...setting('approval_policy', 'never'),
  ...option('--model', config.model),
  ...setting('model_reasoning_effort', config.reasoning_effort),
  ...setting('developer_instructions', config.developer_instructions),
  ...(config.ephemeral && session === null ? ['--ephemeral'] : []),
  ...option('resume', session),
  '-',
];

const useOf = (config: Config): ProgramUse =>
  agentUse(config, ['codex', ...argumentsOf(config, config.resume_session)]);

function newsIn({ type, thread_id = null, item, usage = null, error }: JsonObject): Partial<Turn> {
  const { type: kind, text = '' } = objectOrEmpty(item);
  if (type === 'thread.started') return { thread_id };
  if (type === 'item.completed' && kind === 'agent_message') return { answer: resultText(text) };
  if (type === 'turn.completed') return { end: { usage } };
  return type === 'turn.failed' ? { end: { error: resultText(objectOrEmpty(error).message ?? '') } } : {};
}

const usageOf = ({ end }: Turn): Json => (end && 'usage' in end ? end.usage : null);

function spentOn(turn: Turn, model: string | null): EffectEnd['spent'] {
  const usage = usageOf(turn);
  if (!isJsonObject(usage)) return undefined;
  const [prompt, completion] = [countIn(usage.input_tokens), countIn(usage.output_tokens)];
  return {
    model,
    usage: { prompt, completion, cached: countIn(usage.cached_input_tokens), reasoning: 0, cost: null },
  };
}

function takeTurn(config: Config, task: string, session: string | null, context: StepContext): Promise<Turn> {
  const args = argumentsOf(config, session);
  const request = { command: ['codex', ...args], task, ...(config.cwd !== null && { cwd: config.cwd }) };
  return context.perform(
    { kind: 'program', name, request },
    async (signal, showProgress): Promise<Turn> => {
      const told = { thread_id: null, answer: '', end: null };
      function onLine(line: string): void {
        const news = newsIn(objectIn(line) ?? {});
        if (news.answer) showProgress(`${news.answer}\n\n`);
        Object.assign(told, news);
      }
      const job = { args, stdin: task, timeout: config.timeout, maxOutputBytes: maxAgentOutputBytes, onLine };
      const { exit_code, stderr } = await context.ports.programs.run(useOf(config), job, signal);
      return { ...told, exit_code, stderr };
    },
    { spent: (turn) => spentOn(turn, config.model) },
  );
}

/** The step of the same chain whose thread this one resumes. */
function threadOwner(source: string | null, context: CheckContext): Step<Own> | undefined {
  if (source === null) return undefined;
  return context.chain.steps
    .filter((step): step is Step<Own> => step.step_type === 'codex')
    .find(
      (step) => step.number === context.stepBehind(source) || source === `$memory.codex.${sessionKey(step)}`,
    );
}

export const codexStep: StepType<Own> = {
  traits: {
    family: 'outside',
    format: 10,
    stores: { keyIn: 'output_memory_key', namespaceIn: 'output_namespace' },
  },
  blank: () => ({ step_config: { task: '' } }),
  schema: fields({ step_config: configSchema }),
  olderKeys,

  needs: (step) => agentNeeds(step, useOf(step.own.step_config)),

  async check({ own: { step_config: config } }, context) {
    const owner = threadOwner(config.resume_session, context);
    const isGone = owner?.own.step_config.ephemeral && owner.own.step_config.resume_session === null;
    return [
      ...(await checkAgent(config)),
      ...(config.sandbox === 'workspace-write' ? [finding('agent-may-write', { key: 'sandbox' })] : []),
      ...(isGone ? [finding('agent-thread-not-kept', { other: owner.number })] : []),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const { task, session, validate } = await prepareAgent(config, context);
    if (byteLength(task) > config.max_input_bytes)
      throw new RepriseError('agent-task-too-large', { limit: config.max_input_bytes });
    const turn = await takeTurn(config, task, session, context);
    const { exit_code, thread_id, answer, end } = turn;
    const failed = {
      session_id: thread_id,
      thread_id,
      turn_id: null,
      status: 'failed',
      configured_model: config.model,
      sandbox: config.sandbox,
      cwd: config.cwd && context.ports.programs.fullPath(config.cwd),
      ephemeral: session === null ? config.ephemeral : null,
      resumed: session !== null,
      usage: usageOf(turn),
      structured_output: null,
    };
    if (end && 'error' in end)
      throw new StepFailure(message('agent-failed', { name, cause: end.error }), { data: failed });
    const ending = lastWords(turn.stderr);
    if (exit_code !== 0)
      throw new StepFailure(message('process-exited', { who: name, code: String(exit_code), ending }), {
        data: end && failed,
      });
    if (!end) throw new RepriseError('agent-silent', { name, ending });

    const structured = await structuredAnswer(answer, validate, context);
    return {
      result: answer,
      data: { ...failed, status: 'completed', structured_output: structured },
      entry: historyEntry(step, context.inputs.language, { label: 'CODEX', body: answer }),
      changes: agentChanges(step, thread_id, structured ?? answer),
    };
  },
};
