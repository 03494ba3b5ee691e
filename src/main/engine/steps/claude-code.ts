import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import { boolean, code, fields, integer, notBlank, optional, prose, seconds } from '../../chain/fields.ts';
import { isJsonObject, listOrEmpty, type JsonObject } from '../../chain/json.ts';
import type { EffectEnd } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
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
  structuredAnswer,
} from '../programs/coding-agent.ts';
import { filledWord } from '../programs/fields.ts';
import { commandLine, lastWords } from '../programs/words.ts';
import { firstCharacters, resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';
import type { ProgramUse } from '../ports/programs.ts';

const name = 'Claude Code';
const words = z.array(code).default([]);

const configSchema = fields(
  {
    task: prose.min(1).meta({ role: 'prose' }),
    ...agentFields,
    output_namespace: notBlank.default('claude_code'),
    timeout: seconds.default(600),
    max_turns: optional(integer(1)),
    allowed_tools: words,
    disallowed_tools: words,
    permission_mode: optional(code),
    system_prompt: optional(prose),
    append_system_prompt: optional(prose),
    add_dirs: words,
    extra_cli_args: words,
    cli_path: filledWord.default('claude'),
    stream: boolean.default(false),
    max_output_chars: integer(1).default(20_000),
  },
  ['task', 'input_mapping', 'cwd', 'allowed_tools'],
);

type Config = z.output<typeof configSchema>;

type Turn = { exit_code: number; stderr: string; payload: JsonObject | null };

const argumentsOf = (config: Config, session: string | null): string[] => [
  '-p',
  '--output-format',
  ...(config.stream ? ['stream-json', '--verbose'] : ['json']),
  ...option('--model', config.model),
  ...option('--max-turns', config.max_turns),
  ...option('--allowedTools', config.allowed_tools.join(',')),
  ...option('--disallowedTools', config.disallowed_tools.join(',')),
  ...option('--permission-mode', config.permission_mode),
  ...option('--system-prompt', config.system_prompt),
  ...option('--append-system-prompt', config.append_system_prompt),
  ...config.add_dirs.flatMap((folder) => option('--add-dir', folder)),
  ...option('--resume', session),
  ...config.extra_cli_args,
];

const useOf = (config: Config): ProgramUse =>
  agentUse(config, [config.cli_path, ...argumentsOf(config, config.resume_session)]);

function spokenIn({ type, message: said }: JsonObject): string[] {
  const blocks = type === 'assistant' ? listOrEmpty(objectOrEmpty(said).content).filter(isJsonObject) : [];
  return blocks.flatMap((block) =>
    block.type === 'text' && typeof block.text === 'string' ? [block.text] : [],
  );
}

function spentOn({ payload }: Turn): EffectEnd['spent'] {
  const { usage, modelUsage, total_cost_usd: cost } = payload ?? {};
  if (!isJsonObject(usage)) return undefined;
  const cached = countIn(usage.cache_read_input_tokens);
  return {
    model: Object.keys(objectOrEmpty(modelUsage))[0] ?? null,
    usage: {
      prompt: countIn(usage.input_tokens) + countIn(usage.cache_creation_input_tokens) + cached,
      completion: countIn(usage.output_tokens),
      cached,
      reasoning: 0,
      cost: typeof cost === 'number' ? cost : null,
    },
  };
}

function takeTurn(config: Config, task: string, session: string | null, context: StepContext): Promise<Turn> {
  const args = argumentsOf(config, session);
  const request = {
    command: [config.cli_path, ...args],
    task,
    ...(config.cwd !== null && { cwd: config.cwd }),
  };
  return context.perform(
    { kind: 'program', name, request },
    async (signal, showProgress): Promise<Turn> => {
      let last: JsonObject | undefined;
      function onLine(line: string): void {
        const event = objectIn(line);
        if (!event) return;
        if (!config.stream || event.type === 'result') last = event;
        for (const text of spokenIn(event)) showProgress(`${text}\n\n`);
      }
      const job = { args, stdin: task, timeout: config.timeout, maxOutputBytes: maxAgentOutputBytes, onLine };
      const { exit_code, stdout, stderr } = await context.ports.programs.run(useOf(config), job, signal);
      return { exit_code, stderr, payload: (config.stream ? last : (objectIn(stdout) ?? last)) ?? null };
    },
    { spent: spentOn },
  );
}

function payloadOf({ exit_code, stderr, payload }: Turn): JsonObject {
  if (payload && exit_code === 0 && payload.is_error !== true) return payload;
  const ending = lastWords(stderr);
  const exited = message('process-exited', { who: name, code: String(exit_code), ending });
  if (!payload) throw new RepriseError(exit_code === 0 ? message('agent-silent', { name, ending }) : exited);
  const cause = resultText(payload.result || payload.subtype || '');
  throw new StepFailure(payload.is_error === true ? message('agent-failed', { name, cause }) : exited, {
    data: { payload },
  });
}

export const claudeCodeStep: StepType<{ step_config: Config }> = {
  traits: {
    family: 'outside',
    format: 13,
    stores: { keyIn: 'output_memory_key', namespaceIn: 'output_namespace' },
  },
  blank: () => ({ step_config: { task: '', stream: true } }),
  schema: fields({ step_config: configSchema }),

  needs: (step) => agentNeeds(step, useOf(step.own.step_config)),

  async check({ own: { step_config: config }, json }) {
    const hasEnv = Object.keys(objectOrEmpty(objectOrEmpty(json.step_config).env)).length > 0;
    return [
      ...(await checkAgent(config)),
      config.permission_mode === 'bypassPermissions' &&
        finding('agent-unrestrained', { key: 'permission_mode' }),
      config.extra_cli_args.length > 0 &&
        finding('agent-extra-options', { key: 'extra_cli_args', words: commandLine(config.extra_cli_args) }),
      hasEnv && finding('agent-env-ignored', { key: 'env' }),
    ].filter((found) => found !== false);
  },

  async run(step, context) {
    const config = step.own.step_config;
    const { task, session, validate } = await prepareAgent(config, context);
    const payload = payloadOf(await takeTurn(config, task, session, context));
    const answer = resultText(payload.result ?? '');
    const structured = await structuredAnswer(answer, validate, context);
    const start = firstCharacters(answer, config.max_output_chars);
    const result = start === answer ? answer : `${start}\n…[truncated]`;
    const {
      session_id = null,
      num_turns = null,
      total_cost_usd = null,
      duration_ms = null,
      usage = null,
    } = payload;
    return {
      result,
      data: {
        session_id,
        num_turns,
        total_cost_usd,
        duration_ms,
        usage,
        structured_output: structured,
        payload,
      },
      entry: historyEntry(step, context.inputs.language, { label: 'CLAUDE CODE', body: result }),
      changes: agentChanges(step, session_id, structured ?? answer),
    };
  },
};
