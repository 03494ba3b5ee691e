import { and, eq, gte, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import { taskText } from '../../engine/run-inputs.ts';
import { finalAnswer } from '../../log/answer.ts';
import type { RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Content } from '../blobs.ts';
import { prepared, type Library } from '../library.ts';
import { chainVersions } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { keepFile, readContents, writeSetup } from './contents.ts';
import { addTotals, insertFollowUp, listFollowUps, paidFollowUps, type FollowUp } from './follow-ups.ts';
import { releaseOrphans } from './owner.ts';
import { runs } from './schema.ts';
import type { RunSetup } from './setup.ts';

export type RunRow = typeof runs.$inferSelect;
export type NewRun = Omit<
  typeof runs.$inferInsert,
  'key' | 'setup' | 'taskPreview' | 'filesPreview' | 'model'
>;

const previewLength = 200;
/** Of the task, of the answer, and of the other results together. */
const searchedLength = 50_000;

function preview(text: string): string {
  return text.trimStart().slice(0, previewLength).replace(/\s+/g, ' ').trim().toWellFormed();
}

const replaceSearchText = prepared(({ sqlite }) =>
  sqlite.prepare('INSERT OR REPLACE INTO run_search (rowid, text) VALUES (?, ?)'),
);

function resultsOf(view: RunView): string {
  let text = '';
  for (const { outcome } of view.executions.values()) {
    if (text.length >= searchedLength) break;
    if (outcome && outcome.role !== 'bookkeeping') text += `${outcome.result}\n`;
  }
  return text;
}

export function indexRun(library: Library, row: RunRow, { inputs }: RunSetup, view?: RunView): void {
  const texts = [
    row.chainName,
    row.note,
    taskText(inputs),
    ...inputs.files.map((file) => file.name),
    ...(view ? [finalAnswer(view), resultsOf(view)] : []),
    ...listFollowUps(library, row.key).flatMap(({ question, answer }) => [question, answer]),
  ];
  const text = foldText(texts.map((part) => part.slice(0, searchedLength)).join('\n'));
  replaceSearchText(library).run(BigInt(row.key), text);
}

function summaryOfLog(view: RunView): Pick<RunRow, 'answerPreview' | 'duration' | 'tokens' | 'cost'> {
  const { usage } = view.spend;
  return {
    answerPreview: view.status === 'succeeded' ? preview(finalAnswer(view)) : '',
    duration: Math.round(view.activeTime),
    tokens: usage && usage.prompt + usage.completion,
    cost: usage?.cost ?? null,
  };
}

/**
 * `contents` has the bytes of the setup's files, by SHA-256. Give `view` for a run that has already ended: it fills
 * in the totals that `run` lacks. Call it inside `library.write`.
 */
export function insertRun(
  library: Library,
  run: NewRun,
  setup: RunSetup,
  contents: ReadonlyMap<string, Uint8Array | Content>,
  view?: RunView,
): RunRow {
  const { input, model } = setup.inputs;
  const logged = view && summaryOfLog(view);
  const ownFiles = setup.files.filter(({ origin }) => origin === 'run');
  const values = {
    ...run,
    setup: '',
    taskPreview: preview(input),
    filesPreview: preview(ownFiles.map(({ name }) => name).join(', ')),
    model: model.model || null,
    answerPreview: logged?.answerPreview ?? '',
    duration: run.duration ?? logged?.duration,
    tokens: run.tokens ?? logged?.tokens,
    cost: run.cost ?? logged?.cost,
  };
  const inserted = library.db.insert(runs).values(values).returning().get();
  for (const [sha256, file] of contents) keepFile(library, inserted.key, sha256, file);
  const row = { ...inserted, setup: writeSetup(library, inserted.key, setup) };
  indexRun(library, row, setup, view);
  return row;
}

export function updateRun(library: Library, key: number, changes: Partial<RunRow>): RunRow {
  return library.write(() => library.db.update(runs).set(changes).where(eq(runs.key, key)).returning().get());
}

/** Brings what lists show and search finds up to date with the run's log. */
export function summariseRun(
  library: Library,
  key: number,
  { setup, view }: { setup: RunSetup; view: RunView },
  changes: Partial<NewRun> = {},
): RunRow {
  return library.write(() => {
    const logged = summaryOfLog(view);
    const totals = paidFollowUps(library, key).reduce(addTotals, {
      tokens: logged.tokens,
      cost: logged.cost,
    });
    const row = updateRun(library, key, { ...logged, ...totals, ...changes });
    indexRun(library, row, setup, view);
    return row;
  });
}

/** Keeps a question with its run, where search finds it and the run's totals count it. */
export function addFollowUp(library: Library, runId: string, followUp: FollowUp): void {
  library.write(() => {
    const row = findRunRow(library, runId);
    const { setup, view } = readContents(library, row);
    insertFollowUp(library, row.key, followUp);
    indexRun(library, updateRun(library, row.key, addTotals(row, followUp)), setup, view);
  });
}

/** Nothing lists a try of one step, so nobody could ever delete it. */
export function dropOldTrials(library: Library, chainId: string, before: number): void {
  const isOld = and(
    eq(runs.chainId, chainId),
    lt(runs.startedAt, before),
    eq(runs.trial, true),
    isNull(runs.owner),
  );
  library.write(() => library.db.delete(runs).where(isOld).run());
}

/** Marks the runs whose process is gone as interrupted, and gives them. */
export function noticeInterrupted(library: Library): RunRow[] {
  const { db, home } = library;
  const owned = db.selectDistinct({ owner: runs.owner }).from(runs).where(isNotNull(runs.owner)).all();
  const interrupt = (owner: string): RunRow[] =>
    library.write(() =>
      db
        .update(runs)
        .set({ status: 'interrupted', owner: null })
        .where(eq(runs.owner, owner))
        .returning()
        .all(),
    );
  return releaseOrphans(home, owned, interrupt).map((row) =>
    summariseRun(library, row.key, readContents(library, row)),
  );
}

const selectById = prepared(({ db }) =>
  db
    .select()
    .from(runs)
    .where(eq(runs.id, sql.placeholder('id')))
    .prepare(),
);

/** Also one that is in the bin. */
export function runWithId(library: Library, id: string): RunRow | undefined {
  return selectById(library).get({ id });
}

export function findRunRow(library: Library, idOrPrefix: string): RunRow {
  const exact = runWithId(library, idOrPrefix);
  if (exact?.deletedAt) throw new RepriseError('run-in-bin', { run: exact.id });
  if (exact) return exact;
  const [first, second] = library.db
    .select()
    .from(runs)
    .where(and(gte(runs.id, idOrPrefix), lt(runs.id, `${idOrPrefix}\u{10FFFF}`), isNull(runs.deletedAt)))
    .limit(2)
    .all();
  if (!first || !idOrPrefix) throw new RepriseError('run-not-found', { run: idOrPrefix });
  if (second)
    throw new RepriseError('run-ambiguous', { run: idOrPrefix, first: first.id, second: second.id });
  return first;
}

/** The number of the chain's version that a run used, while that chain is in the library. */
export function versionNumberOf({ db }: Library, { chainVersion }: RunRow): number | null {
  const isUsed = eq(chainVersions.id, chainVersion ?? '');
  return db.select({ number: chainVersions.number }).from(chainVersions).where(isUsed).get()?.number ?? null;
}
