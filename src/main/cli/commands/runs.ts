import { InvalidArgumentError, Option, type Command } from 'commander';
import type { JsonObject } from '../../chain/json.ts';
import { runStatuses } from '../../log/run-status.ts';
import { languages } from '../../messages/wording.ts';
import type { ExportFlags, ListFlags } from '../actions/runs.ts';
import type { Cli } from '../cli.ts';
import { collect, examples, runsOnScreen, wholeNumber } from '../options.ts';
import {
  addEvent,
  withModelOptions,
  withResumeOptions,
  withRunOptions,
  type RunFlags,
} from '../terminal/run-options.ts';
import { runWith } from './run.ts';

const actions = (): Promise<typeof import('../actions/runs.ts')> => import('../actions/runs.ts');
const liveActions = (): Promise<typeof import('../actions/live-runs.ts')> =>
  import('../actions/live-runs.ts');

const stepNumber = wholeNumber(Number.MIN_SAFE_INTEGER);

/** A bare date is a whole local day, of which `edge` picks the start or the end. */
function moment(edge: 'start' | 'end'): (text: string) => number {
  return (text) => {
    const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text) ?? [];
    const date = new Date(`${day}T${time ?? '00:00'}`);
    // JavaScript would take 30 February for a day in March.
    if (Number.isNaN(date.getTime()) || new Date(`${day}`).toISOString().slice(0, 10) !== day)
      throw new InvalidArgumentError('Give a date such as 2026-07-02, or a time such as 2026-07-02T14:30.');
    if (edge === 'end' && !time) date.setDate(date.getDate() + 1);
    return date.getTime();
  };
}

function addReadingCommands(runs: Command, cli: Cli): void {
  runs
    .command('list', { isDefault: true })
    .description('list runs, newest first (the default)')
    .option('--chain <chain>', 'only those of this chain')
    .option('--search <text>', 'words in the task, the answers, the questions, the file names or the note')
    .addOption(new Option('--status <status>', 'only those in this state').choices(runStatuses))
    .option('--tag <tag>', 'only those of chains with this tag (repeatable)', collect)
    .option('--since <date>', 'started on or after this day or time', moment('start'))
    .option('--until <date>', 'started on or before this day, or before this time', moment('end'))
    .option('--pinned', 'only pinned runs')
    .option('--limit <n>', `at most this many (default: ${runsOnScreen}, or all with --json)`, wholeNumber(0))
    .action(async (flags: ListFlags) => (await actions()).list(cli, flags));
  runs
    .command('show <run>')
    .description('show a run, or with --json its RunRecord')
    .option('--step <number>', "show that step's prompts, replies and calls in full", stepNumber)
    .action(async (run: string, flags: { step?: number }) => (await actions()).show(cli, run, flags));
  runs
    .command('diff <first> <second>')
    .description('compare two runs: what differed beforehand, and where they diverged')
    .action(async (first: string, second: string) => (await actions()).diff(cli, first, second));
  runs
    .command('export <run>')
    .description('write a RunRecord, a report, or the answer for Word or Excel')
    .addOption(
      new Option('--format <format>', 'default: by the file name, else json').choices([
        'json',
        'md',
        'html',
        'docx',
        'xlsx',
      ]),
    )
    .addOption(
      new Option('--language <code>', "of a report's headings (default: the run's)").choices(languages),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .action(async (run: string, flags: ExportFlags) => (await actions()).exportOne(cli, run, flags));
  runs
    .command('file <run> <name>')
    .description('save a file that a run was given or made, as it was then')
    .requiredOption('--out <file>', 'where to write it')
    .action(async (run: string, name: string, flags: { out: string }) =>
      (await actions()).saveFile(cli, run, name, flags),
    );
}

function addAnswerCommands(runs: Command, cli: Cli): void {
  runs
    .command('sources <run>')
    .description("look for the answer's figures, dates and quotations in the run's files, with no model")
    .action(async (run: string) => (await import('../actions/answers.ts')).showSources(cli, run));
  withModelOptions(runs.command('ask <run> <question...>'))
    .description('ask the model about a run that has ended, and keep the question with it')
    .action(async (run: string, words: string[], flags: RunFlags) =>
      (await import('../actions/answers.ts')).ask(cli, run, words.join(' '), flags),
    );
}

export function addRunsCommands(program: Command, cli: Cli): void {
  const runs = program
    .command('runs')
    .summary('find, read, repeat and compare past runs')
    .description('Past runs. Alone, it lists them: "reprise runs list --help" has the filters.')
    .addHelpText(
      'after',
      examples(
        'reprise runs --search revenue --status failed --since 2026-07-01',
        'reprise runs show 3f9a --step 2',
        'reprise runs rerun 3f9a --from 3 --latest',
        'reprise runs resume 3f9a --max-tokens-total 200000',
        'reprise runs sources 3f9a',
        'reprise runs ask 3f9a "When does the lease end?"',
        'reprise runs export 3f9a --out answer.docx',
      ),
    );
  addReadingCommands(runs, cli);
  addAnswerCommands(runs, cli);
  const rerunCommand = runs
    .command('rerun <run>')
    .description('run again with the same chain version, task, file contents and settings')
    .option('--from <step>', 'reuse what came before this step, at no cost', stepNumber)
    .option('--latest', "take today's chain and files");
  withRunOptions(rerunCommand).action((rerun: string, flags: RunFlags & { from?: number; latest?: true }) =>
    runWith(cli, flags, (options) => ({ ...options, rerun, fromStep: flags.from, latest: flags.latest })),
  );
  withResumeOptions(runs.command('resume <run>'))
    .description('continue a run that was cancelled, interrupted or stopped')
    .action((resume: string, flags: RunFlags) => runWith(cli, flags, (options) => ({ ...options, resume })));
  runs
    .command('cancel <run>')
    .description('cancel a run that is going on in the app or in another command')
    .action(async (run: string) => (await liveActions()).cancel(cli, run));
  runs
    .command('answer <run> [text]')
    .description("answer a run's question; with no text, ask it here, or without a terminal print it")
    .option('--question <id>', 'which one, if several are open: its step or the start of its id')
    .action(async (run: string, text: string | undefined, flags: { question?: string }) =>
      (await liveActions()).answer(cli, run, text, flags),
    );
  runs
    .command('event <run>')
    .description('send an event to a run that is going on in the app or in another command')
    .argument('<name=json...>', 'the event and its payload, as in signed=true', addEvent)
    .action(async (run: string, events: JsonObject) => (await liveActions()).emit(cli, run, events));
  runs
    .command('pin <run>')
    .description('pin a run')
    .action(async (run: string) => (await actions()).mark(cli, run, { pinned: true }));
  runs
    .command('unpin <run>')
    .description('unpin a run')
    .action(async (run: string) => (await actions()).mark(cli, run, { pinned: false }));
  runs
    .command('annotate <run> <note>')
    .description('give a run a note, or with "" remove it')
    .action(async (run: string, note: string) => (await actions()).mark(cli, run, { note }));
}
