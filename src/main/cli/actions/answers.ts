// `runs sources` and `runs ask`.
import { askAboutRun } from '../../app/answers/ask.ts';
import { publicClaim, sourcesIn } from '../../app/answers/sources.ts';
import { loadRun } from '../../app/history/load.ts';
import { RepriseError, type ErrorCode } from '../../messages/errors/index.ts';
import { writePageList } from '../../reading/pages.ts';
import type { Source, SourcedClaim } from '../../reading/sources/index.ts';
import type { Cli, CommandOutcome } from '../cli.ts';
import { interruption } from '../terminal/interrupt.ts';
import { totalsOf } from '../terminal/run-in-terminal.ts';
import type { RunFlags } from '../terminal/run-options.ts';
import { clipped, oneLine, table } from '../text.ts';

const stateWords = { found: 'found', elsewhere: 'on another page', absent: 'NOT FOUND' };

const outcomes: Partial<Record<ErrorCode, CommandOutcome>> = {
  'question-failed': 'failed',
  'question-too-long': 'failed',
  'question-cancelled': 'cancelled',
};

const whereIs = ({ file, page }: Source): string => (file ?? 'the task') + (page ? `, p. ${page}` : '');

function summaryOf(claims: readonly SourcedClaim[]): string {
  const absent = claims.filter(({ state }) => state === 'absent').map(({ text }) => oneLine(text));
  const found = `${claims.length - absent.length} of ${claims.length} found in the files or the task.`;
  return absent.length > 0 ? `${found} Not found: ${absent.join('; ')}.` : found;
}

export async function showSources(cli: Cli, id: string): Promise<void> {
  const app = await cli.app();
  const { setup, answer } = loadRun(app, id);
  const claims = await sourcesIn(app, setup, answer);
  const rows = claims.map(({ text, state, sources: [best] }) => [
    text,
    stateWords[state],
    best ? whereIs(best) : '',
    best?.text ?? '',
  ]);
  cli.print(claims.map(publicClaim), () =>
    clipped(table(['VALUE', 'STATE', 'WHERE', 'THE TEXT THERE'], rows), process.stdout.columns),
  );
  if (cli.json) return;
  cli.say(
    claims.length > 0
      ? `${summaryOf(claims)}\n“Found” means that the value is there, not that the sentence is right.`
      : 'The answer has no figures, dates or quotations to look for.',
  );
}

export async function ask(cli: Cli, id: string, asked: string, flags: RunFlags): Promise<void> {
  const app = await cli.app();
  const { setup } = loadRun(app, id);
  const { endpoint, baseUrl, model, maxTokensTotal: maxTokens, maxCost } = flags;
  try {
    const request = { endpoint, baseUrl, model, budget: { maxTokens, maxCost }, run: id, question: asked };
    const { question, answer, passages, ...spent } = await askAboutRun(app, request, {
      signal: interruption(),
    });
    const claims = await sourcesIn(app, setup, answer);
    cli.print({ question, answer, sources: claims.map(publicClaim) }, () => answer);
    if (cli.json) return;
    for (const [name, list] of Object.entries(passages ? {} : (setup.inputs.pages ?? {})))
      cli.say(`The model saw only the run's chosen pages of ${name}: ${list}.`);
    for (const { name, pages } of passages ?? [])
      cli.say(
        `The model saw only passages of ${name}${pages.length > 0 ? `, from pages ${writePageList(pages)}` : ''}.`,
      );
    const totals = totalsOf({ ...spent, duration: null });
    const closing = [claims.length > 0 && summaryOf(claims), totals && `(${totals})`].filter(Boolean);
    if (closing.length > 0) cli.say(closing.join(' '));
  } catch (error) {
    if (error instanceof RepriseError) cli.outcome = outcomes[error.code as ErrorCode] ?? 'refused';
    throw error;
  }
}
