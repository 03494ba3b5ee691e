// What `command` and `shell_session` share: the limits, the variables, the files and the shape of the outcome.
import type { Step } from '../../chain/chain.ts';
import type { JsonObject } from '../../chain/json.ts';
import type { Outcome } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import type { ProgramEnd, ProgramJob, ProgramUse } from '../ports/programs.ts';
import type { StepContext } from '../step-context.ts';
import { confirmStart } from './confirm.ts';
import type { LocalRunConfig } from './fields.ts';
import { sha256Hex } from './sha256.ts';
import { feedsOf, type Feeds } from './sources.ts';
import { lastWords, programName, valueText } from './words.ts';

const maxFiles = 32;

const wording = { en: { step: 'Step', exit: 'exit' }, ru: { step: 'Шаг', exit: 'код' } };

/** What a local run cannot enforce, each under its name in the report and with the edit that gives it up. */
function gapsOf({
  cpu_limit,
  mem_limit,
  pids_limit,
  network,
}: LocalRunConfig): { gap: string; edit: string }[] {
  return [
    cpu_limit !== null && { gap: 'cpu_limit', edit: 'cpu_limit: null' },
    mem_limit !== null && { gap: 'memory_limit', edit: 'mem_limit: null' },
    pids_limit !== null && { gap: 'pids_limit', edit: 'pids_limit: null' },
    network !== 'host' && { gap: 'network', edit: 'network: "host"' },
  ].filter((gap) => gap !== false);
}

/** All of a use that the shared keys decide. `more` are the references of the type's own keys. */
export function localUse(
  config: LocalRunConfig,
  more: Feeds = [],
): Pick<ProgramUse, 'env' | 'folder' | 'gaps' | 'feeds'> {
  const files = config.artifact_inputs.map(({ source }, index) => ({
    key: `artifact_inputs.${index}.source`,
    source,
  }));
  return {
    env: config.env,
    folder: config.working_dir,
    gaps: gapsOf(config).map(({ gap }) => gap),
    feeds: [...feedsOf('input_mapping', config.input_mapping), ...files, ...more],
  };
}

/** A blocker among these fails the step too. */
export function checkLocalRun(config: LocalRunConfig): Finding[] {
  if (config.runtime !== 'local') return [finding('program-runtime-absent', { runtime: config.runtime })];
  const count = config.artifact_inputs.length + config.artifact_outputs.length;
  if (count > maxFiles) return [finding('program-files-too-many', { count, limit: maxFiles })];
  const all = gapsOf(config);
  if (all.length === 0) return [];
  const gaps = all.map(({ gap }) => gap).join(', ');
  return config.enforcement_mode === 'strict'
    ? [finding('program-limits-strict', { gaps, edits: all.map(({ edit }) => edit).join(', ') })]
    : [finding('program-limits-unenforced', { gaps })];
}

function filesOf(config: LocalRunConfig, context: StepContext): NonNullable<ProgramJob['files']> {
  const inputs = config.artifact_inputs.map(({ source, ...file }) => {
    const value = context.resolve(source);
    if (value === null) throw new RepriseError('artifact-source-empty', { name: file.name, source });
    return { ...file, value };
  });
  const {
    artifact_outputs: outputs,
    allow_nonzero_exit: afterAnyExit,
    artifact_io_timeout: timeout,
  } = config;
  return { inputs, outputs, afterAnyExit, timeout };
}

export const mappedTexts = ({ input_mapping }: LocalRunConfig, context: StepContext): [string, string][] =>
  Object.entries(input_mapping).map(([name, source]) => [name, valueText(context.resolve(source))]);

interface LocalStart {
  label: string;
  use: ProgramUse;
  /** The words that follow the fixed ones. */
  added: string[];
  stdin: string;
  /** A person must say yes to this very start. */
  asks: boolean;
  /** The type's own keys of `result_data`. */
  data: JsonObject;
}

async function start(
  step: Step,
  config: LocalRunConfig,
  { use, added, stdin, asks }: LocalStart,
  context: StepContext,
): Promise<ProgramEnd> {
  const variables = Object.fromEntries(
    mappedTexts(config, context).map(([name, text]) => [`CARL_ARG_${name.toUpperCase()}`, text]),
  );
  const job = {
    args: [...use.words.slice(1), ...added],
    variables,
    stdin,
    timeout: config.timeout,
    maxOutputBytes: config.max_output_bytes,
    files: filesOf(config, context),
  };
  const request = {
    command: [...use.words, ...added],
    ...(stdin && { stdin }),
    ...(use.text !== null && Object.keys(variables).length > 0 && { variables }),
    ...(use.folder !== null && { working_dir: use.folder }),
    // The values of `env` are secrets and the files may be large, yet a change in either makes this another call.
    settings_sha256: await sha256Hex(JSON.stringify([use.env, job])),
  };
  return context.perform(
    { kind: 'program', name: programName(use.words[0]), request },
    (signal) => context.ports.programs.run(use, job, signal),
    { before: asks ? () => confirmStart(step, use, job, context) : undefined },
  );
}

export async function runLocally(
  step: Step,
  config: LocalRunConfig,
  how: LocalStart,
  context: StepContext,
): Promise<Outcome> {
  const blocker = checkLocalRun(config).find(({ severity }) => severity === 'blocker');
  if (blocker) throw new RepriseError(blocker);
  const end = await start(step, config, how, context);
  const data = {
    [config.output_key]: end.stdout,
    ...end,
    network_policy: config.network,
    network_enforced: false,
    enforcement_report: { gaps: how.use.gaps },
    ...how.data,
  };
  if (end.exit_code !== 0 && !config.allow_nonzero_exit) {
    const who = message('the-program', { name: programName(how.use.words[0]) });
    const reason = message('process-exited', {
      who,
      code: String(end.exit_code),
      ending: lastWords(end.stderr),
    });
    throw new StepFailure(reason, { data });
  }
  const words = wording[context.inputs.language];
  const heading = `${words.step} ${step.number}. ${step.title} [${how.label} ${words.exit}=${end.exit_code}]`;
  return { result: end.stdout, data, entry: `${heading}\n${end.stdout}\n` };
}
