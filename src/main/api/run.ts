import type { App } from '../app/app.ts';
import type { RunRequest } from '../app/preflight/index.ts';
import type { RunHost } from '../app/runs/index.ts';
import type { Json, JsonObject } from '../chain/json.ts';
import { chainText, type Chain } from './chain.ts';
import type { RunContext } from './context.ts';
import { withSavedChain } from './library.ts';
import { environmentFor, portFor } from './model-wiring.ts';
import type { Model } from './model.ts';

export interface Tool {
  // oxlint-disable-next-line typescript/no-explicit-any -- Each tool declares the arguments that it takes.
  (args: any, context: { signal: AbortSignal; emit(name: string, payload?: Json): void }): unknown;
  tags?: string[];
  description?: string;
  /** A JSON Schema of the arguments. */
  parameters?: JsonObject;
}

export interface RunOptions {
  /** By default, the chain's saved task and files. */
  context?: RunContext;
  /** By default, the server that the `OPENAI_` variables or the library's settings name. */
  model?: Model;
  /** The values that the chain's `runtime_input_schema` asks for. */
  runtimeInput?: JsonObject;
  tools?: Record<string, Tool>;
  /** JavaScript modules or Python files of tools. */
  toolFiles?: string[];
  /** For `human_input` steps, in order. */
  answers?: string[];
  /** Emitted before the start. */
  events?: Record<string, Json>;
  failFast?: boolean;
  eager?: boolean;
  /** What a step does whose prompt would not fit with the files whole. By default it is blocked. */
  reading?: 'whole' | 'parts' | 'passages';
  /** The most that `passages` sends of the files. */
  passageTokens?: number;
  /** By a file's name, the only pages to show, such as `1-20,45`. */
  pages?: Record<string, string>;
  /** The model's context window in tokens, where no server tells it. */
  contextWindow?: number;
  /** Approves, for this run, the files, commands and addresses that the chain names. */
  trust?: boolean;
  /** Runs despite blockers. It approves nothing. */
  force?: boolean;
  /** The folder of a library to keep the chain and the run in. By default nothing is kept. */
  home?: string;
  signal?: AbortSignal;
}

export interface Preflight {
  /** True if there is no blocker. */
  ok: boolean;
  findings: {
    severity: 'blocker' | 'warning' | 'note';
    code: string;
    message: string;
    step?: number;
    file?: string;
  }[];
  required_tools: string[];
  missing_tools: string[];
  required_mcp_servers: string[];
  missing_mcp_servers: string[];
  required_skills: string[];
  missing_skills: string[];
  required_code_profiles: string[];
  missing_code_profiles: string[];
}

export interface Run {
  id: string;
  status: 'succeeded' | 'failed' | 'cancelled';
  answer: string;
  /** CARL's RunRecord. */
  record: JsonObject;
}

function contextRequest(context: RunContext | undefined): Partial<RunRequest> {
  if (!context) return {};
  const { input, files, memory, language, systemPrompt } = context;
  return { input, files, memory, language, systemPrompt, savedFiles: false };
}

function withRequest<Result>(
  chain: Chain,
  options: RunOptions,
  work: (app: App, request: RunRequest, host: RunHost) => Promise<Result>,
): Promise<Result> {
  const { context, model, tools, toolFiles, answers, events, failFast, eager, trust, force, home, signal } =
    options;
  const { reading, passageTokens, pages, runtimeInput } = options;
  const host: RunHost = {
    person: null,
    functions: tools,
    window: options.contextWindow,
    model: typeof model === 'function' ? portFor(model) : undefined,
    signal,
  };
  return withSavedChain(chain, { home, env: environmentFor(model) }, (app, { id, isLatest }) => {
    const draft = isLatest ? undefined : chainText(chain);
    return work(
      app,
      {
        ...contextRequest(context),
        chain: id,
        draft,
        toolFiles,
        answers,
        events,
        failFast,
        eager,
        reading,
        passageTokens,
        pages,
        runtimeInput,
        trust,
        force,
      },
      host,
    );
  });
}

/** Says what would stop or spoil a run. It calls no model and starts nothing that the chain names. */
export function preflight(chain: Chain, options: RunOptions = {}): Promise<Preflight> {
  return withRequest(chain, options, async (app, request, host) => {
    const report = await (
      await import('../app/preflight/index.ts')
    ).preflight(app, request, { ...host, recognise: true });
    return {
      ok: report.ok,
      findings: report.findings.map(({ severity, code, message, step, file }) => ({
        severity,
        code,
        message,
        step,
        file,
      })),
      required_tools: report.required_tools,
      missing_tools: report.missing_tools,
      required_mcp_servers: report.required_mcp_servers,
      missing_mcp_servers: report.missing_mcp_servers,
      required_skills: report.required_skills,
      missing_skills: report.missing_skills,
      required_code_profiles: report.required_code_profiles,
      missing_code_profiles: report.missing_code_profiles,
    };
  });
}

/** Runs a chain to its end. A blocker throws a `RepriseError`; a run that fails or is cancelled is returned. */
export function runChain(chain: Chain, options: RunOptions = {}): Promise<Run> {
  return withRequest(chain, options, async (app, request, host) => {
    const { blockedBy, runRecord, startRun } = await import('../app/runs/index.ts');
    const start = await startRun(app, request, host);
    if (!start.started) throw blockedBy(start.report);
    const run = await start.ended;
    const { id, status } = run.summary;
    return {
      id,
      status: status === 'succeeded' || status === 'cancelled' ? status : 'failed',
      answer: run.answer,
      record: runRecord(run),
    };
  });
}
