// What `claude_code` and `codex` share: the task, the session, the answer's schema and what is stored.
import type { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { code, dictionary, jsonSchema, notBlank, optional, reference } from '../../chain/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import type { MemoryChange } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import { readSchema, type Validator } from '../json-schema/index.ts';
import type { ProgramUse } from '../ports/programs.ts';
import { inOneLine, valueThatFits } from '../prompts/ask-for-value.ts';
import { readTemplate, requireSound, type Template } from '../prompts/template.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { Needs } from '../step-type.ts';
import { filledWord } from './fields.ts';
import { checkUnforeseen, feedsOf, type Feeds } from './sources.ts';

export const agentFields = {
  input_mapping: dictionary(reference).default({}),
  cwd: optional(filledWord),
  model: optional(code),
  resume_session: optional(code),
  output_schema: optional(jsonSchema),
  store_session_key: optional(notBlank),
  output_memory_key: optional(notBlank),
};

type AgentConfig = z.output<z.ZodObject<typeof agentFields>> & { task: string; output_namespace: string };
type AgentStep = Step<{ step_config: AgentConfig }>;

/** An agent's events hold every file that it read. */
export const maxAgentOutputBytes = 64 * 1024 * 1024;

const isReference = (source: string): boolean =>
  source.startsWith('$') || parseReference(source).kind === 'literal';

const taskFeeds = ({ input_mapping }: AgentConfig): Feeds => feedsOf('input_mapping', input_mapping);

export const sessionKey = ({ number, own }: AgentStep): string =>
  own.step_config.store_session_key ?? `step_${number}`;

/** `words` hold the session as it is written. */
export function agentUse(config: AgentConfig, words: string[]): ProgramUse {
  const { resume_session: session } = config;
  const feeds = [
    ...taskFeeds(config),
    ...(session?.startsWith('$') ? [{ key: 'resume_session', source: session }] : []),
  ];
  return { kind: 'agent', words, text: config.task, env: {}, folder: config.cwd ?? '.', gaps: [], feeds };
}

export function agentNeeds(step: AgentStep, use: ProgramUse): Needs {
  const { output_memory_key: key, output_namespace: namespace } = step.own.step_config;
  return {
    programs: [use],
    references: use.feeds.filter(({ source }) => isReference(source)),
    writes: [
      { action: 'write', namespace: step.step_type, key: sessionKey(step) },
      ...(key === null ? [] : [{ action: 'write' as const, namespace, key }]),
    ],
  };
}

/** Without a mapping the task is no template, and its braces are plain text. */
function templateOf({ task, input_mapping }: AgentConfig): Template<string> | undefined {
  const names = Object.keys(input_mapping);
  return names.length > 0 ? readTemplate('task', task, names) : undefined;
}

const isSessionId = (value: Json): value is string => typeof value === 'string' && /^[^-\s]/.test(value);

export async function checkAgent(config: AgentConfig): Promise<Finding[]> {
  const { fault } = config.output_schema ? await readSchema(config.output_schema) : {};
  const { resume_session: session } = config;
  return [
    templateOf(config)?.fault,
    fault === undefined ? undefined : finding('output-schema-invalid', { fault }),
    session === null || isSessionId(session) ? undefined : finding('agent-session-unusable', { session }),
    ...checkUnforeseen(
      'values-reach-agent',
      taskFeeds(config).filter(({ source }) => isReference(source)),
    ),
    finding('agent-cost-not-estimated'),
  ].filter((found) => found !== undefined);
}

function taskOf(config: AgentConfig, context: StepContext): string {
  const template = templateOf(config);
  if (!template) return config.task;
  requireSound(template);
  const values = Object.entries(config.input_mapping).map(([name, source]): [string, string[]] => [
    name,
    [isReference(source) ? resultText(context.resolve(source) ?? '') : source],
  ]);
  return template
    .fill(Object.fromEntries(values))
    .filter((piece) => typeof piece === 'string')
    .join('');
}

function sessionOf({ resume_session: written }: AgentConfig, context: StepContext): string | null {
  if (written === null) return null;
  const session = written.startsWith('$') ? context.resolve(written) : written;
  if (isSessionId(session)) return session;
  throw new RepriseError(finding('agent-session-unusable', { session: written }));
}

/** Finds every fault that can be found before the agent starts. */
export async function prepareAgent(
  config: AgentConfig,
  context: StepContext,
): Promise<{ task: string; session: string | null; validate: Validator | undefined }> {
  const { validate, fault } = config.output_schema ? await readSchema(config.output_schema) : {};
  if (fault !== undefined) throw new RepriseError(finding('output-schema-invalid', { fault }));
  const task = taskOf(config, context);
  if (!task.trim()) throw new RepriseError('agent-task-empty');
  return { task, session: sessionOf(config, context), validate };
}

/** Null if there is no schema. */
export async function structuredAnswer(
  answer: string,
  validate: Validator | undefined,
  context: StepContext,
): Promise<Json> {
  if (!validate) return null;
  const { found, faults } = await valueThatFits(answer, validate, context);
  if (found) return found.value;
  throw new StepFailure(message('agent-answer-unfit', { faults: inOneLine(faults) }), { result: answer });
}

export function agentChanges(step: AgentStep, session: Json | undefined, value: Json): MemoryChange[] {
  const { output_memory_key: key, output_namespace: namespace } = step.own.step_config;
  const changes: MemoryChange[] = [];
  if (session)
    changes.push({ action: 'write', namespace: step.step_type, key: sessionKey(step), value: session });
  if (key !== null) changes.push({ action: 'write', namespace, key, value });
  return changes;
}

export function objectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const countIn = (value: Json | undefined): number => (typeof value === 'number' ? value : 0);

/** An option with its value, or nothing if it has none. */
export const option = (name: string, value: string | number | null): string[] =>
  value ? [name, String(value)] : [];
