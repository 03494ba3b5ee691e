import { formatDollars } from '../../app/models/index.ts';
import type { PreflightReport, RunChoices, RunRequest } from '../../app/preflight/index.ts';
import { blockedBy, runRecord, startRun, type LoadedRun, type RunSummary } from '../../app/runs/index.ts';
import { errorOf } from '../../app/history/record.ts';
import { whyNotResumable } from '../../app/history/resumable.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { topScope } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Voice } from '../../messages/index.ts';
import type { Cli, CommandOutcome } from '../cli.ts';
import { count } from '../text.ts';
import { terminalPerson } from './ask.ts';
import { duration, findingLine, grouped } from './format.ts';
import { whenAborted } from './interrupt.ts';
import { offerLines } from './preflight-text.ts';
import { showProgress } from './progress.ts';
import { runChoicesOf } from './run-choices.ts';
import type { RunFlags } from './run-options.ts';

/** `12.3 s, 1,204 tokens, $0.02`, as far as each is known. */
export function totalsOf({
  duration: time,
  tokens,
  cost,
}: Pick<RunSummary, 'duration' | 'tokens' | 'cost'>): string {
  const parts = [
    time !== null && duration(time),
    tokens !== null && `${grouped(tokens)} tokens`,
    cost !== null && formatDollars(cost),
  ];
  return parts.filter(Boolean).join(', ');
}

function sayWarnings(cli: Cli, { findings }: PreflightReport): void {
  for (const found of findings) if (found.severity !== 'note') cli.say(findingLine(found));
}

function sayEnding(cli: Cli, run: LoadedRun, voice: Voice): void {
  const { id, status } = run.summary;
  const steps = run.view.chains.get(topScope)?.executions ?? [];
  const reused = steps.filter(({ source }) => source === 'reused').length;
  const verdict = status === 'cancelled' ? 'was cancelled' : status;
  cli.say(
    `Run ${id} ${verdict} (${totalsOf(run.summary)}${reused ? `, ${count(reused, 'step')} reused` : ''}).`,
  );
  if (status === 'succeeded') return;
  if (status === 'failed') cli.say(errorOf(run, voice) ?? '');
  cli.say(
    whyNotResumable(run) ? `See it with: reprise runs show ${id}` : `Go on with: reprise runs resume ${id}`,
  );
}

const outcomes: Partial<Record<RunSummary['status'], CommandOutcome>> = {
  succeeded: 'done',
  cancelled: 'cancelled',
};

/** What comes before a run may be waiting for a pipe, a server or a tool file, and Ctrl-C does not. */
export async function unlessCalledOff<Result extends object>(
  cli: Cli,
  signal: AbortSignal,
  work: Promise<Result>,
): Promise<Result> {
  const result = await Promise.race([whenAborted(signal), work]);
  if (result) return result;
  cli.outcome = 'cancelled';
  throw new RepriseError('run-called-off');
}

/** Runs a request to its end, and prints its record or its answer. */
export async function runInTerminal(
  cli: Cli,
  flags: RunFlags,
  requestOf: (choices: RunChoices) => RunRequest,
  signal: AbortSignal,
): Promise<void> {
  const request = requestOf(await unlessCalledOff(cli, signal, runChoicesOf(flags)));
  const app = await cli.app();
  const voice = terminalVoice(app);
  const progress = showProgress(cli, voice);
  let run: LoadedRun;
  try {
    const starting = startRun(app, request, {
      signal,
      person: terminalPerson(cli, progress),
      onEvent: (event) => progress.onEvent(event),
      confirm(report) {
        sayWarnings(cli, report);
        return true;
      },
    });
    const start = await unlessCalledOff(cli, signal, starting);
    if (!start.started) {
      const offers = offerLines(start.report);
      if (offers) cli.say(offers);
      throw blockedBy(start.report);
    }
    cli.outcome = 'failed';
    run = await start.ended;
  } finally {
    progress.close();
  }
  cli.outcome = outcomes[run.summary.status] ?? 'failed';
  // On a screen it would pass for the answer.
  if (cli.outcome !== 'done' && run.answer && !cli.json && process.stdout.isTTY) cli.say('Last output:');
  cli.print(cli.json && runRecord(run), () => run.answer);
  sayEnding(cli, run, voice);
}
