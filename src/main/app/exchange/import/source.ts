// Imports one file, whatever it turns out to hold.
import { fileName } from '../../../chain/provenance.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { importChain } from './chains.ts';
import {
  checkJsonSize,
  decodeJsonFile,
  firstLineItem,
  readItem,
  type ImportableItem,
} from '../../chains/importable.ts';
import { addFailure, addNote, attempt, type ImportJob } from './job.ts';
import { importRecord, importResult, readRunLine } from './runs.ts';
import type { ImportSource } from './sources.ts';

/** `later`: it must wait until the other files are in. `unknown`: it is nothing that can be imported. */
export type SourceVerdict = 'done' | 'later' | 'unknown';

const isArchive = (head: Buffer): boolean =>
  head.toString('hex', 0, 2) === '1f8b' || head.toString('latin1', 257, 262) === 'ustar';

/** A byte order mark and the zero bytes of UTF-16 may come first. RTF starts with a brace too. */
const startsAsObject = (head: Buffer): boolean =>
  /^[\s\xef\xbb\xbf\xfe\xff]*(?:\{(?!\\rtf)|$)/.test(head.toString('latin1').replaceAll('\0', ''));

/** On a foreign disk, macOS leaves a `._` file beside each. */
const isJsonFile = ({ label }: ImportSource): boolean =>
  /\.json$/i.test(label) && !fileName(label).startsWith('._');

const hasKnownKeys = (text: string): boolean => /"(steps|step_results|run_id|chain_dict)"\s*:/.test(text);

/** A session yields to the bundles that hold the same chains, and a replay to the index that names it. */
const waitsForOthers = (item: ImportableItem): boolean =>
  item.kind === 'other-session-line' ||
  (item.kind === 'chain' && item.isSessionLine === true) ||
  (item.kind === 'result' && item.json._full !== true);

async function importItem(
  job: ImportJob,
  item: ImportableItem,
  from: ImportSource,
  source: string,
  fileTime: number,
): Promise<void> {
  const place = { source, file: from.label, path: from.path };
  if (item.kind === 'chain') await importChain(job, item, place);
  else if (item.kind === 'record') await importRecord(job, item, place, fileTime);
  else if (item.kind === 'result') importResult(job, item.json, place, fileTime);
  else if (item.kind === 'run-line') (await readRunLine(job, item.json, from, source, fileTime))();
}

type Unstored = { source: string; store: () => void };

/** A commit costs more than storing a run, so the runs that were read within this time share one. */
const groupMs = 40;

function storeTogether(job: ImportJob, group: readonly Unstored[]): void {
  if (group.length === 0) return;
  job.app.library.write(() => {
    for (const { source, store } of group) {
      try {
        store();
      } catch (error) {
        addFailure(job, source, error);
      }
    }
  });
}

async function importLines(
  job: ImportJob,
  lines: readonly string[],
  from: ImportSource,
  fileTime: number,
): Promise<void> {
  const group: Unstored[] = [];
  let due = performance.now() + groupMs;
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    const source = `${from.label}:${index + 1}`;
    await attempt(job, source, async () => {
      const item = readItem(line);
      if (!item) throw new RepriseError('import-unrecognised');
      if (item.kind !== 'run-line') return importItem(job, item, from, source, fileTime);
      group.push({ source, store: await readRunLine(job, item.json, from, source, fileTime) });
    });
    if (performance.now() < due) continue;
    storeTogether(job, group.splice(0));
    due = performance.now() + groupMs;
  }
  storeTogether(job, group);
}

/** In a folder, broken JSON is worth a word only if its name or its keys show that it was meant for import. */
const seemsMeant = (source: ImportSource, text: string): boolean =>
  source.isNamed || isJsonFile(source) || hasKnownKeys(text);

/** A list in a folder is most likely a table of data, which may be huge. */
function isWorthReading(source: ImportSource, head: Buffer): boolean {
  if (startsAsObject(head) || /\.jsonl$/i.test(source.label)) return true;
  const start = head.toString();
  return isJsonFile(source) && (source.isNamed || !/^\s*\[/.test(start) || hasKnownKeys(start));
}

function readContent(source: ImportSource, text: string): { item?: ImportableItem; lines?: string[] } {
  try {
    return { item: readItem(text) };
  } catch (error) {
    const lines = text.split(/\r\n?|\n/);
    const item = firstLineItem(lines);
    if (item) return { item, lines };
    if (seemsMeant(source, text)) throw error;
    return {};
  }
}

export async function importSource(
  job: ImportJob,
  source: ImportSource,
  { canWait }: { canWait: boolean },
): Promise<SourceVerdict> {
  const replayOf = /[\\/]replays[\\/]([^\\/]+)\.json$/.exec(source.label)?.[1];
  if (replayOf && job.indexedRuns.get(replayOf) === 'replay-read') return 'done';
  const { head, size, modifiedAt } = await source.peek();
  if (isArchive(head)) {
    const { importBundle } = await import('./bundle.ts');
    return (await importBundle(job, source)) ? 'done' : 'unknown';
  }
  if (!isWorthReading(source, head)) return 'unknown';
  if (size === 0 && isJsonFile(source)) throw new RepriseError('import-empty');
  if (size === 0) return 'unknown';
  checkJsonSize(size);

  const decoded = await decodeJsonFile(await source.read()).catch((error: unknown) => {
    if (seemsMeant(source, '') || !(error instanceof RepriseError) || error.code !== 'document-binary')
      throw error;
  });
  const { item, lines } = decoded ? readContent(source, decoded.text) : {};
  // A list of chains, or a chain under a key of its own, is sound JSON and was still meant for import.
  if (
    decoded &&
    !item &&
    !source.isNamed &&
    isJsonFile(source) &&
    /"(step_type|aim)"\s*:/.test(decoded.text) &&
    hasKnownKeys(decoded.text)
  )
    throw new RepriseError('import-unrecognised');
  if (!decoded || !item) return 'unknown';
  if (canWait && waitsForOthers(item)) return 'later';
  for (const warning of decoded.warnings) addNote(job, source.label, warning);
  if (lines) await importLines(job, lines, source, modifiedAt);
  else await importItem(job, item, source, source.label, modifiedAt);
  return 'done';
}
