import { createPatternPort } from '../../src/main/adapters/patterns/index.ts';
import type { Json } from '../../src/main/chain/json.ts';
import { guessTokens } from '../../src/main/engine/estimate/tokens.ts';
import type { Ports } from '../../src/main/engine/ports/index.ts';
import type { ModelRequest } from '../../src/main/engine/ports/model.ts';
import type { ToolContext } from '../../src/main/engine/ports/tools.ts';
import { parseChain } from '../../src/main/engine/registry.ts';
import { startingMemory, type RunInputs } from '../../src/main/engine/run-inputs.ts';
import { runChain, type EngineRequest } from '../../src/main/engine/run/index.ts';
import { finalAnswer } from '../../src/main/log/answer.ts';
import { textOf, type ModelReply } from '../../src/main/log/chat.ts';
import type { RunEvent } from '../../src/main/log/events.ts';
import { carlResult, memoryAtEnd } from '../../src/main/log/result.ts';
import { choosePassages } from '../../src/main/reading/passages.ts';

export type SeenRequest = ModelRequest & { text: string; index: number; signal: AbortSignal };
type Reply = string | Partial<ModelReply>;

export interface TestRun
  extends
    Partial<Omit<RunInputs, 'model'>>,
    Pick<EngineRequest, 'control' | 'earlier' | 'reuse' | 'findType'> {
  /** Throw a `ModelError` to fail an attempt. */
  reply?: (request: SeenRequest) => Reply | Promise<Reply>;
  tools?: Record<string, ((args: any, context: ToolContext) => unknown) & { tags?: string[] }>;
  /** A person's answers, in order. */
  answers?: string[];
  ports?: Partial<Ports>;
  onEvent?: (event: RunEvent) => void;
}

const absent = () => Promise.reject(new Error('The test gave no such port.'));

/** Runs a chain document, or just a list of steps, on the real engine with ports in memory. */
export async function runTestChain(document: any, options: TestRun = {}) {
  const {
    reply = () => 'A reply.',
    tools = {},
    answers = [],
    ports,
    control,
    earlier = [],
    reuse,
    findType,
    onEvent,
    ...given
  } = options;
  const inputs: RunInputs = {
    input: '',
    files: [],
    language: 'en',
    systemPrompt: '',
    model: { model: 'scripted', temperature: 0.7, max_tokens: null },
    ...given,
  };
  const events = [...earlier];
  const requests: SeenRequest[] = [];
  const unanswered = [...answers];
  const patterns = createPatternPort();

  const view = await runChain({
    chain: parseChain(Array.isArray(document) ? { steps: document } : document),
    inputs,
    control,
    earlier,
    reuse,
    findType,
    ports: {
      patterns,
      passages: async (files, query, tokens) => choosePassages(files, query, tokens, guessTokens),
      model: {
        async complete(request, { signal }) {
          const text = request.messages.map((message) => textOf(message.content)).join('\n');
          const seen = { ...request, text, signal, index: requests.length };
          requests.push(seen);
          const said = await reply(seen);
          const usage = { prompt: 100, completion: 10, cached: 0, reasoning: 0, cost: null };
          return {
            text: '',
            finishReason: 'stop',
            usage,
            ...(typeof said === 'string' ? { text: said } : said),
          };
        },
      },
      tools: {
        find: (name) =>
          Object.hasOwn(tools, name)
            ? { name, tags: tools[name]!.tags ?? [], description: '', parameters: {} }
            : undefined,
        call: async ({ name }, args, context) =>
          structuredClone((await tools[name]!(structuredClone(args), context)) ?? null) as Json,
        discover: async () => [],
      },
      person: {
        ask: async () =>
          unanswered.length > 0 ? { value: unanswered.shift()!, source: 'flag', actor_id: null } : null,
      },
      log: {
        append(event) {
          events.push(event);
          onEvent?.(event);
        },
        commit() {},
      },
      mcp: { request: absent },
      decisions: { ask: absent },
      programs: {
        isTrusted: false,
        ownCommands: absent,
        admit: absent,
        run: absent,
        runInSandbox: absent,
        fullPath: (path) => path,
      },
      skills: {
        load: absent,
        installPackages: absent,
        runScript: absent,
        openWorkspace: absent,
        answer: absent,
        closeWorkspace: absent,
        exists: absent,
      },
      ...ports,
    },
  }).finally(() => patterns.close());

  const result: any = carlResult(view);
  const rows: any[] = result.step_results;
  return {
    view,
    events,
    requests,
    result,
    rows,
    status: view.status,
    history: result.history as string[],
    answer: finalAnswer(view),
    memory: memoryAtEnd(view, startingMemory(inputs)),
    /** The row of a step, in CARL's shape. */
    row: (number: number) => rows.find((row) => row.step_number === number),
  };
}
