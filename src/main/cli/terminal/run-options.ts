// The flags that `run`, `preflight`, `runs rerun`, `runs resume` and `batch` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RunChoices } from '../../app/preflight/index.ts';
import { parseJson } from '../../chain/json-text.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../../chain/json.ts';
import { reasoningEfforts } from '../../chain/model-settings.ts';
import { readingWays } from '../../log/events.ts';
import { languages } from '../../messages/wording.ts';
import { collect, wholeNumber } from '../options.ts';

type StandIn = { standsFor: string; path: string };

/** A flag that is named as a run option sets that option. These are the ones that are named otherwise. */
export interface RunFlags extends RunChoices {
  inputFile?: string;
  set?: Record<string, string>;
  inputJson?: JsonObject;
  file?: string[];
  fileAs?: StandIn[];
  event?: Record<string, Json>;
  keepGoing?: true;
  maxHistoryEntries?: number;
  trimStrategy?: 'oldest' | 'compress';
  maxTokensTotal?: number;
  maxCost?: number;
  tools?: string[];
  answer?: string[];
}

export function addEvent(text: string, earlier: Record<string, Json> = {}): Record<string, Json> {
  const [, name = '', payload = ''] = /^([^=]*)=?(.*)$/s.exec(text) ?? [];
  if (!name.trim()) throw new InvalidArgumentError('Give the event a name, as in approved=true.');
  try {
    return { ...earlier, [name]: payload === '' ? null : parseJson(payload) };
  } catch {
    throw new InvalidArgumentError(`The payload must be JSON. Text needs its quotes: '${name}="yes"'.`);
  }
}

function addValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name?.trim()) throw new InvalidArgumentError('Give a name and a value, as in city=Kazan.');
  return { ...earlier, [name.trim()]: value };
}

function jsonObject(text: string): JsonObject {
  try {
    const value = parseJson(text);
    if (isJsonObject(value)) return value;
  } catch {
    // The advice is the same.
  }
  throw new InvalidArgumentError('Give a JSON object, as in {"city": "Kazan"}.');
}

function addStandIn(text: string, earlier: StandIn[] = []): StandIn[] {
  const [, standsFor, path] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (standsFor && path) return [...earlier, { standsFor, path }];
  throw new InvalidArgumentError('Give a name and a path, as in contract.docx=lease.pdf.');
}

function addPages(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, list] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (!name || !list)
    throw new InvalidArgumentError('Give a file’s name and its pages, as in report.pdf=1-20,45.');
  return { ...earlier, [name]: [own(earlier, name) ?? [], list].flat().join(',') };
}

function decimal(most: number, advice: string): (text: string) => number {
  return (text) => {
    const number = /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text) ? Number(text) : NaN;
    if (Number.isFinite(number) && number <= most) return number;
    throw new InvalidArgumentError(advice);
  };
}

export function withModelOptions(command: Command): Command {
  return command
    .optionsGroup('The model:')
    .option('--endpoint <name>', 'a saved model endpoint')
    .option('--base-url <url>', 'an OpenAI-compatible server (default: OPENAI_BASE_URL, else the settings)')
    .option('--model <name>', 'the model for steps that name none (default: OPENAI_MODEL, else the settings)')
    .option('--max-tokens-total <n>', 'a hard budget in tokens', wholeNumber(0))
    .option(
      '--max-cost <usd>',
      'a hard budget in US dollars',
      decimal(Infinity, 'Give dollars, such as 0.50.'),
    );
}

/** Those that may differ when a run is resumed. */
export function withResumeOptions(command: Command): Command {
  return withModelOptions(command)
    .optionsGroup('Tools, answers, events and consent:')
    .option('--tools <file>', 'a JavaScript or Python file of tools, which is run (repeatable)', collect)
    .option('--answer <text>', 'the answer to the next question (repeatable)', collect)
    .option('--event <name=json>', 'emit an event before the run starts or goes on (repeatable)', addEvent)
    .option('--trust', 'approve, for this run, the files, commands and addresses that the chain names')
    .option('--force', 'run despite blockers; approves nothing');
}

export function withTaskOptions(command: Command): Command {
  return command
    .optionsGroup('The task and its files:')
    .option('--input <text>', "the task (default: the chain's saved task)")
    .addOption(
      new Option('--input-file <path>', 'read the task from a text file; - is standard input').conflicts(
        'input',
      ),
    )
    .option('--set <name=value>', 'give one of the named inputs (repeatable)', addValue)
    .option('--input-json <text>', 'give named inputs as a JSON object; --set is laid over it', jsonObject)
    .option('--file <path>', 'attach a file, in place of a saved one of that name (repeatable)', collect)
    .option(
      '--file-as <name=path>',
      'attach a file in place of the one that the steps know (repeatable)',
      addStandIn,
    );
}

export function withRunOptions(command: Command): Command {
  withTaskOptions(command)
    .option('--no-saved-files', "leave the chain's own files out")
    .option('--stored-files', 'use the stored copies of files that are missing or have changed')
    .addOption(
      new Option('--reading <way>', 'how to read files that do not fit the model (default: whole)').choices(
        readingWays,
      ),
    )
    .option('--passage-tokens <n>', 'the most that --reading passages sends of the files', wholeNumber(100))
    .option(
      '--pages <name=list>',
      'show models only these pages, as in report.pdf=1-20,45 (repeatable)',
      addPages,
    )
    .optionsGroup('How it runs:')
    .addOption(
      new Option('--language <code>', "of the prompts (default: the chain's own)").choices(languages),
    )
    .option('--system-prompt <text>', 'a system prompt')
    .option('--temperature <t>', 'for steps that set none', decimal(2, 'Give a number from 0 to 2.'))
    .option('--max-tokens <n>', 'the longest reply, for steps that set none', wholeNumber(1))
    .addOption(
      new Option('--reasoning-effort <level>', "how long models think (default: the endpoint's)").choices(
        reasoningEfforts,
      ),
    )
    .addOption(new Option('--keep-going', 'go on after a failed step').conflicts('failFast'))
    .option('--fail-fast', 'start nothing new after a failed step')
    .option('--eager', 'start each step as soon as its own dependencies end')
    .option('--no-eager', 'run in waves, even if the run being repeated did not')
    .option(
      '--max-history-entries <n>',
      'keep only the latest entries of the history (0: all)',
      wholeNumber(0),
    )
    .addOption(
      new Option('--trim-strategy <name>', '"compress" cuts older entries to their results').choices([
        'oldest',
        'compress',
      ]),
    );
  return withResumeOptions(command);
}
