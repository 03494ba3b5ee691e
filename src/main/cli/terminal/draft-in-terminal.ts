import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { draftChain, type ChainDraft, type DraftProgress, type DraftRequest } from '../../app/draft/index.ts';
import { saveWork } from '../../app/editor/save.ts';
import { writeExport } from '../../app/exchange/write-export.ts';
import { parseJson } from '../../chain/json-text.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import type { Cli, CommandOutcome } from '../cli.ts';
import { canAsk } from './ask.ts';
import { draftText, draftWarnings } from './draft-text.ts';
import { grouped } from './format.ts';
import { interruption, whenAborted } from './interrupt.ts';
import type { RunFlags } from './run-options.ts';
import { openStatusArea } from './status-area.ts';

export interface DraftFlags extends Pick<RunFlags, 'file' | 'tools' | 'endpoint' | 'baseUrl' | 'model'> {
  out?: string;
  save?: true;
}

const outcomes: Record<string, CommandOutcome> = {
  'draft-failed': 'failed',
  'draft-request-failed': 'failed',
  'draft-cancelled': 'cancelled',
};

async function draftWithProgress(cli: Cli, request: DraftRequest, signal: AbortSignal): Promise<ChainDraft> {
  let latest: DraftProgress | undefined;
  const status = (): string[] =>
    latest?.characters ? [`  ${grouped(latest.characters)} characters so far`] : [];
  const area = openStatusArea(status);
  function onProgress(progress: DraftProgress): void {
    const { attempt, mostAttempts, faults } = progress;
    const isNew = attempt !== latest?.attempt;
    latest = progress;
    if (!isNew) return;
    const lines = [
      ...faults.map((fault) => `  ${describe(fault, 'terminal')}`),
      `Asking the model (attempt ${attempt} of ${mostAttempts}).`,
    ];
    area.above(() => cli.say(lines.join('\n')));
  }
  try {
    return await draftChain(await cli.app(), request, { signal, onProgress });
  } catch (error) {
    if (error instanceof RepriseError) cli.outcome = outcomes[error.code] ?? 'refused';
    throw error;
  } finally {
    area.close();
  }
}

/** The end of the input, or Ctrl-C, is a no. */
async function wantsItSaved(cli: Cli, draft: ChainDraft, signal: AbortSignal): Promise<boolean> {
  const prompt = '\nSave it to the library? [y]es, [n]o, show the [j]son: ';
  const reader = createInterface({ input: process.stdin, output: process.stderr, prompt, terminal: false });
  void whenAborted(signal).then(() => reader.close());
  try {
    reader.prompt();
    for await (const line of reader) {
      const answer = line.trim().toLowerCase();
      if (/^(y|yes|n|no)$/.test(answer)) return answer.startsWith('y');
      if (/^j(son)?$/.test(answer)) cli.say(draft.text);
      reader.prompt();
    }
    cli.say('');
    return false;
  } finally {
    reader.close();
  }
}

export async function draftInTerminal(cli: Cli, description: string, flags: DraftFlags): Promise<void> {
  const { file = [], tools: toolFiles, endpoint, baseUrl, model, out, save } = flags;
  const files = file.map((path) => ({ path }));
  const signal = interruption();
  const draft = await draftWithProgress(
    cli,
    { description, files, toolFiles, endpoint, baseUrl, model },
    signal,
  );

  const isReviewed = canAsk() && process.stdout.isTTY && !cli.json;
  if (isReviewed) cli.print(null, () => `\n${draftText(draft)}`);
  else for (const warning of draftWarnings(draft)) cli.say(warning);
  if (out !== undefined) {
    await writeExport(out, draft.text);
    cli.say(`Wrote ${out}.`);
  }

  const isAsked = isReviewed && !save && out === undefined;
  const isSaved = isAsked ? await wantsItSaved(cli, draft, signal) : save;
  const id = isSaved ? (await saveWork(await cli.app(), { text: draft.text, files, details: {} })).id : null;
  if (id) cli.say(`Saved. Run it with: reprise run ${id}${toolFiles ? ', and the same --tools' : ''}`);
  else if (isAsked) cli.say('Nothing was saved.');
  if (signal.aborted && !id) cli.outcome = 'cancelled';
  if (isReviewed) return;

  const findings = draft.preflight.findings.map(({ severity, code, message, step }) => ({
    severity,
    code,
    message,
    step,
  }));
  const result = {
    chain: parseJson(draft.text),
    id,
    path: out === undefined ? null : resolve(out),
    findings,
  };
  cli.print(result, () => (out === undefined ? draft.text.trimEnd() : ''));
}
