import { InvalidArgumentError, Option, type Command } from 'commander';
import { extname } from 'node:path';
import type { ExportFormat } from '../../app/runs/export.ts';
import type { StoredRun } from '../../app/history/load.ts';
import type { RunSummary } from '../../app/live/run-summary.ts';
import { runStatuses, type RunStatus } from '../../log/run-status.ts';
import { languages, type Language } from '../../messages/wording.ts';
import type { Cli } from '../cli.ts';
import { collect, examples, wholeNumber } from '../options.ts';
import { saveOutput } from '../save-output.ts';
import { withResumeOptions, withRunOptions, type RunFlags } from '../terminal/run-options.ts';
import { clipped } from '../text.ts';
import { runWith } from './run.ts';

interface ListFlags {
  chain?: string;
  search?: string;
  status?: RunStatus;
  tag?: string[];
  since?: number;
  until?: number;
  pinned?: true;
  limit?: number;
}

/** What a person is shown with no `--limit`. A script gets every run. */
const runsOnScreen = 50;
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

function runJson(run: RunSummary): object {
  return {
    id: run.id,
    chain_id: run.chainId,
    chain_name: run.chainName,
    chain_version: run.chainVersion,
    status: run.status,
    started_at: new Date(run.startedAt).toISOString(),
    seconds: run.duration === null ? null : run.duration / 1000,
    tokens: run.tokens,
    cost: run.cost,
    pinned: run.pinned,
    note: run.note,
  };
}

async function load(cli: Cli, run: string): Promise<StoredRun> {
  const { loadRun } = await import('../../app/history/load.ts');
  return loadRun(await cli.app(), run);
}

async function list(cli: Cli, { chain, status, tag, until, limit, ...filter }: ListFlags): Promise<void> {
  const { chainOfRuns, listRuns } = await import('../../app/history/list.ts');
  const app = await cli.app();
  const { runs, next } = listRuns(app, {
    ...filter,
    chainId: chain === undefined ? undefined : await chainOfRuns(app, chain),
    statuses: status && [status],
    tags: tag,
    before: until,
    limit: limit ?? (cli.json ? 2 ** 31 : runsOnScreen),
  });
  if (cli.json) return cli.print(runs.map(runJson), () => '');
  const { runTable } = await import('../terminal/run-text.ts');
  if (runs.length === 0) return cli.say('No runs found.');
  cli.print(null, () => clipped(runTable(runs), process.stdout.columns));
  if (next && limit === undefined) cli.say(`These are the newest ${runsOnScreen}. --limit shows more.`);
}

async function show(cli: Cli, id: string, { step }: { step?: number }): Promise<void> {
  const run = await load(cli, id);
  const { runRecord } = await import('../../app/history/record.ts');
  if (cli.json) return cli.print(runRecord(run), () => '');
  const { runText, stepText } = await import('../terminal/run-text.ts');
  const { terminalVoice } = await import('../../app/settings/preferences.ts');
  const voice = terminalVoice(await cli.app());
  cli.print(null, () => (step === undefined ? runText(run, voice) : stepText(run, step, voice)));
}

async function diff(cli: Cli, first: string, second: string): Promise<void> {
  const { compareRuns } = await import('../../app/history/compare.ts');
  const { comparisonText } = await import('../terminal/run-text.ts');
  const comparison = compareRuns(await load(cli, first), await load(cli, second));
  cli.print(comparison, () => comparisonText(comparison));
}

async function exportOne(
  cli: Cli,
  id: string,
  { format, out, language }: { format?: ExportFormat; out?: string; language?: Language },
): Promise<void> {
  const { exportFormats, exportRun } = await import('../../app/runs/export.ts');
  const chosen =
    format ?? exportFormats.find((name) => extname(out ?? '').toLowerCase() === `.${name}`) ?? 'json';
  const { text } = await exportRun(await load(cli, id), chosen, language);
  if (out !== undefined) return saveOutput(cli, out, text);
  if (cli.json && chosen !== 'json') return cli.print({ format: chosen, text }, () => '');
  cli.write(text);
}

async function saveFile(cli: Cli, id: string, name: string, { out }: { out: string }): Promise<void> {
  const { runFile } = await import('../../app/runs/detail.ts');
  await saveOutput(cli, out, new Blob([new Uint8Array(runFile(await cli.app(), id, { name }))]));
}

async function mark(cli: Cli, id: string, change: { pinned: boolean } | { note: string }): Promise<void> {
  const { annotateRun, pinRun } = await import('../../app/history/list.ts');
  const app = await cli.app();
  const run = 'note' in change ? annotateRun(app, id, change.note) : pinRun(app, id, change.pinned);
  const state =
    'note' in change ? `has ${run.note ? 'the' : 'no'} note` : `is ${run.pinned ? '' : 'not '}pinned`;
  cli.print(runJson(run), () => `Run ${run.id} ${state}.`);
}

function addReadingCommands(runs: Command, cli: Cli): void {
  runs
    .command('list', { isDefault: true })
    .description('list runs, newest first (the default)')
    .option('--chain <chain>', 'only those of this chain')
    .option('--search <text>', 'words in the task, the answers, the file names or the note')
    .addOption(new Option('--status <status>', 'only those in this state').choices(runStatuses))
    .option('--tag <tag>', 'only those of chains with this tag (repeatable)', collect)
    .option('--since <date>', 'started on or after this day or time', moment('start'))
    .option('--until <date>', 'started on or before this day, or before this time', moment('end'))
    .option('--pinned', 'only pinned runs')
    .option('--limit <n>', `at most this many (default: ${runsOnScreen}, or all with --json)`, wholeNumber(0))
    .action((flags: ListFlags) => list(cli, flags));
  runs
    .command('show <run>')
    .description('show a run, or with --json its RunRecord')
    .option('--step <number>', "show that step's prompts, replies and calls in full", stepNumber)
    .action((run: string, flags: { step?: number }) => show(cli, run, flags));
  runs
    .command('diff <first> <second>')
    .description('compare two runs: what differed beforehand, and where they diverged')
    .action((first: string, second: string) => diff(cli, first, second));
  runs
    .command('export <run>')
    .description('write a RunRecord or a report')
    .addOption(
      new Option('--format <format>', 'default: by the file name, else json').choices(['json', 'md', 'html']),
    )
    .addOption(
      new Option('--language <code>', "of a report's headings (default: the run's)").choices(languages),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .action((run: string, flags: Parameters<typeof exportOne>[2]) => exportOne(cli, run, flags));
  runs
    .command('file <run> <name>')
    .description('save a file that a run was given or made, as it was then')
    .requiredOption('--out <file>', 'where to write it')
    .action((run: string, name: string, flags: { out: string }) => saveFile(cli, run, name, flags));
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
        'reprise runs export 3f9a --out report.html',
      ),
    );
  addReadingCommands(runs, cli);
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
    .command('pin <run>')
    .description('pin a run')
    .action((run: string) => mark(cli, run, { pinned: true }));
  runs
    .command('unpin <run>')
    .description('unpin a run')
    .action((run: string) => mark(cli, run, { pinned: false }));
  runs
    .command('annotate <run> <note>')
    .description('give a run a note, or with "" remove it')
    .action((run: string, note: string) => mark(cli, run, { note }));
}
