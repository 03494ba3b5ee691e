// An agent's work: one function call a turn, until the model finishes or a limit is reached.
import type { Json, JsonObject } from '../../chain/json.ts';
import type { ModelChoice } from '../../chain/model-settings.ts';
import type { FunctionOffer, ModelReply } from '../../log/chat.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { describe, groupOf, message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { TimedOut } from '../errors.ts';
import { guessPrompt, replyTokens } from '../estimate/tokens.ts';
import { readSchema, type Validator } from '../json-schema/index.ts';
import { isFileSlot, wholeMessages, type PromptMessage } from '../prompts/messages.ts';
import { resultText } from '../python/text.ts';
import { firstMismatch } from '../skills/output-schema.ts';
import type { ModelQuestion, StepContext } from '../step-context.ts';
import { withTimeLimit } from '../timing.ts';
import { finishName, type AgentConfig } from './agent-config.ts';
import { agentWording, offerOfFinish, offerOfTool, openingMessages, showToolAnswer } from './agent-prompt.ts';
import { runFunctionLoop, type RequestedCall, type TurnResponse } from './function-loop.ts';

/** By `stop_reason`: the key that sets the limit. */
export const agentLimits = {
  max_iterations: 'max_iterations',
  transcript_limit: 'max_transcript_chars',
  token_limit: 'max_tokens',
  tool_call_limit: 'max_tool_calls',
  model_timeout: 'model_timeout_seconds',
  step_timeout: 'timeout_seconds',
} as const satisfies Record<string, keyof AgentConfig>;

type AgentLimit = keyof typeof agentLimits;

export type AgentEnd = { output: Json } | { limit: AgentLimit } | { failure: Message };

/** One turn. `answer` is what the model was told, and `refused` marks a reply that ran nothing. */
type TranscriptEntry = {
  turn: number;
  text: string;
  tool: string | null;
  arguments: JsonObject | null;
  status: 'answered' | 'failed' | 'refused' | 'finished';
  answer: string;
};

export interface AgentWork {
  end: AgentEnd;
  iterations: number;
  toolCalls: number;
  transcript: TranscriptEntry[];
}

class LimitReached extends Error {
  readonly limit: AgentLimit;

  constructor(limit: AgentLimit) {
    super(limit);
    this.limit = limit;
  }
}

type Requesting = Pick<ModelQuestion, 'retryMax'> & { settings: ModelChoice[] };
type Answer = Pick<TranscriptEntry, 'status' | 'answer'>;

const refused = (answer: string, faults: Message[] = []): Answer => ({
  status: 'refused',
  answer: [answer, ...faults.map((fault) => `- ${describe(fault, 'terminal')}`)].join('\n'),
});

const withoutFiles = (messages: readonly PromptMessage[]): PromptMessage[] =>
  messages.map((held) => ({ ...held, content: held.content.filter((piece) => !isFileSlot(piece)) }));

class Agent {
  iterations = 0;
  toolCalls = 0;
  readonly transcript: TranscriptEntry[] = [];
  #tokens = 0;
  readonly #validators = new Map<string, Validator | undefined>();
  readonly #config: AgentConfig;
  readonly #requesting: Requesting;
  readonly #context: StepContext;
  readonly #words: (typeof agentWording)['en'];

  constructor(config: AgentConfig, requesting: Requesting, context: StepContext) {
    this.#config = config;
    this.#requesting = requesting;
    this.#context = context;
    this.#words = agentWording[context.inputs.language];
  }

  async work(): Promise<AgentEnd> {
    const config = this.#config;
    const { end } = await runFunctionLoop<AgentEnd>({
      functions: await this.#offers(),
      opening: openingMessages(config, this.#context),
      maxTurns: config.max_iterations,
      ask: (question) => this.#ask(question),
      respond: (text, calls) => this.#respond(text, calls),
    });
    return end ?? { limit: 'max_iterations' };
  }

  async #offers(): Promise<FunctionOffer[]> {
    const { tools, output_schema: schema } = this.#config;
    const offers = tools.map((name) => {
      const tool = this.#context.findTool(name);
      if (!tool) throw new RepriseError(finding('tool-unknown', { tool: name }));
      return offerOfTool(name, tool);
    });
    // A tool whose schema is faulty is left to judge its arguments itself.
    for (const { name, parameters } of offers)
      this.#validators.set(name, (await readSchema(parameters)).validate);
    return [...offers, offerOfFinish(schema, this.#context.inputs.language)];
  }

  #requireTokens(): void {
    if (this.#tokens >= (this.#config.max_tokens ?? Infinity)) throw new LimitReached('token_limit');
  }

  async #ask(question: Omit<ModelQuestion, 'settings'>): Promise<ModelReply> {
    const { max_transcript_chars: most, model_timeout_seconds: timeout } = this.#config;
    const { reading = 'whole' } = this.#context.inputs;
    const { functions } = question;
    // Files that are read in parts or by passages are bounded by the model's window instead.
    const messages = wholeMessages(reading === 'whole' ? question.messages : withoutFiles(question.messages));
    const texts = messages.map((held) => ({
      ...held,
      content: held.content.filter((piece) => typeof piece === 'string').join(''),
    }));
    if (JSON.stringify({ messages: texts, functions }).length > most)
      throw new LimitReached('transcript_limit');
    this.#requireTokens();

    this.iterations++;
    const reply = await this.#context
      .askModel({ ...question, ...this.#requesting, timeout, acceptAnyReply: true })
      .catch((error: unknown) => {
        throw error instanceof TimedOut ? new LimitReached('model_timeout') : error;
      });
    // Counted from the replies, since the step's own total would hold later turns too when it is resumed.
    this.#tokens += (reply.usage?.prompt ?? guessPrompt(messages, functions)) + replyTokens(reply);
    return reply;
  }

  async #respond(text: string, calls: RequestedCall[]): Promise<TurnResponse<AgentEnd>> {
    const call = calls.length === 1 ? calls[0] : undefined;
    const { status, answer } = call ? await this.#answer(call) : refused(this.#words.notOne);
    const given = call?.args ?? null;
    const turn = this.iterations;
    this.transcript.push({ turn, text, tool: call?.name ?? null, arguments: given, status, answer });
    if (status === 'finished') return { end: { output: given?.result ?? null } };
    return { answers: Array.from({ length: Math.max(1, calls.length) }, () => answer) };
  }

  #judgeFinish(args: JsonObject | undefined): Answer {
    const { output_schema: schema, max_transcript_chars: most } = this.#config;
    const { result, ...others } = args ?? {};
    if (result === undefined || Object.keys(others).length > 0) return refused(this.#words.resultAlone);
    const fault = schema && firstMismatch(result, schema);
    if (fault) return refused(this.#words.resultUnfit, [fault]);
    if (JSON.stringify(result).length > most) return refused(this.#words.resultLong(most));
    return { status: 'finished', answer: '' };
  }

  async #answer({ name, args, label }: RequestedCall): Promise<Answer> {
    if (name === finishName) return this.#judgeFinish(args);
    const { tools, max_tool_calls: mostCalls } = this.#config;
    const { ports, signal } = this.#context;
    this.#requireTokens();
    if (this.toolCalls >= mostCalls) throw new LimitReached('tool_call_limit');
    if (!tools.includes(name)) return refused(this.#words.notListed([...tools, finishName].join(', ')));
    if (!args) return refused(this.#words.notObject);
    const faults = (await this.#validators.get(name)?.(args, ports.patterns, signal)) ?? [];
    return faults.length > 0 ? refused(this.#words.unfit, faults) : this.#call(name, args, label);
  }

  async #call(name: string, args: JsonObject, label: string): Promise<Answer> {
    const { tool_timeout_seconds: timeout, max_tool_result_chars: most } = this.#config;
    const { callTool, signal, inputs } = this.#context;
    this.toolCalls++;
    try {
      const value = await callTool(name, args, timeout, label, { errorIsAnswer: true });
      return {
        status: 'answered',
        answer: showToolAnswer('value', resultText(value), most, inputs.language),
      };
    } catch (error) {
      signal.throwIfAborted();
      const reason = reasonOf(error);
      // Only the user can mend this, and the model would make up for the tool.
      if (groupOf(reason.code) === 'approval') throw error;
      const words = describe(reason, inputs.language);
      return { status: 'failed', answer: showToolAnswer('error', words, most, inputs.language) };
    }
  }
}

function endBy(error: unknown): AgentEnd {
  if (error instanceof LimitReached) return { limit: error.limit };
  return error instanceof TimedOut ? { limit: 'step_timeout' } : { failure: reasonOf(error) };
}

/** Rejects only if the step is aborted. What is still under way at the time limit ends with the step. */
export async function runAgentLoop(
  config: AgentConfig,
  requesting: Requesting,
  context: StepContext,
): Promise<AgentWork> {
  const agent = new Agent(config, requesting, context);
  const limit = { seconds: config.timeout_seconds, what: message('the-step') };
  const end = await withTimeLimit(limit, context.signal, () => agent.work()).catch(endBy);
  context.signal.throwIfAborted();
  const { iterations, toolCalls, transcript } = agent;
  return { end, iterations, toolCalls, transcript: [...transcript] };
}
