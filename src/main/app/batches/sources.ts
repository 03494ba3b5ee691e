// Where an item's files hold the values of its answer.
import { taskText } from '../../engine/run-inputs.ts';
import { sourcesInThread } from '../../adapters/reading/index.ts';
import {
  findBatchRow,
  itemAt,
  uncheckedItems,
  updateItem,
  type ItemRow,
} from '../../library/runs/batches.ts';
import { readSetup } from '../../library/runs/contents.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { indexAt } from '../../reading/bisect.ts';
import type { NamedDocument } from '../../reading/excerpts.ts';
import type { Source, SourcedClaim } from '../../reading/sources/index.ts';
import { placedFields, valueText, wholeAnswer, type FieldValue } from '../../text/fields.ts';
import { runDocuments } from '../answers/documents.ts';
import type { App } from '../app.ts';

type FieldClaim = SourcedClaim & { field: string };

/** Where a short value, such as a party's name or a contract's number, stands word for word. */
function placesOfWords(value: FieldValue, documents: readonly NamedDocument[]): Source[] {
  const written = typeof value === 'string' || Number.isInteger(value) ? valueText(value) : '';
  const words = written.match(/[\p{L}\d]+/gu) ?? [];
  // Within a number, the marks between the digits are part of its value.
  const isNumber = /^[\d\s.,-]+$/.test(written);
  if (written.length < 3 || written.length > 300 || words.length === 0 || (isNumber && words.length > 1))
    return [];
  const [before, after] = isNumber ? ['|\\d[\\s.,]', '|[\\s.,]\\d'] : ['', ''];
  const pattern = new RegExp(
    `(?<![\\p{L}\\d]${before})${words.join('[^\\p{L}\\d]{1,6}')}(?![\\p{L}\\d]${after})`,
    'iu',
  );
  return documents.flatMap(({ name, text, places }) => {
    const match = pattern.exec(text);
    if (!match) return [];
    const { index: start, 0: found } = match;
    const place = places[indexAt(places, start)];
    const named = place && { kind: place.kind, label: place.label, attachment: place.attachment };
    return {
      file: name,
      page: place?.page ?? null,
      place: named,
      text: found,
      start,
      end: start + found.length,
    };
  });
}

/** Figures, dates and quotations, and the other values that a file spells out. A text that none does may be a summary. */
async function claimsOf(
  app: App,
  setup: RunSetup,
  answer: string,
  signal?: AbortSignal,
): Promise<FieldClaim[]> {
  const documents = await runDocuments(app, setup, signal);
  const stated = await sourcesInThread(answer, documents, taskText(setup.inputs), signal);
  // With no files, an answer that takes nothing from the task had nothing to be checked against.
  if (documents.length === 0 && stated.every(({ state }) => state === 'absent')) return [];
  const fields = placedFields(answer);
  if (!fields) return stated.map((claim) => ({ ...claim, field: wholeAnswer }));
  return fields.flatMap(({ name: field, value, start, end }): FieldClaim[] => {
    const own = stated.filter((claim) => start <= claim.start && claim.start < end);
    const isFound = own.length > 0 && own.every(({ state }) => state !== 'absent');
    const sources = isFound ? [] : placesOfWords(value, documents);
    return sources.length > 0
      ? [{ field, text: valueText(value), start, end, kind: 'quotation', state: 'found', sources }]
      : own.map((claim) => ({ ...claim, field }));
  });
}

/** One item's whole answer, and its values with their places, the item's own file first. */
export async function sourcesOfItem(
  app: App,
  { id, position, run: runId }: { id: string; position: number; run: string },
  signal?: AbortSignal,
): Promise<{ answer: string; claims: FieldClaim[] }> {
  const { item, run } = itemAt(app.library, { batchId: findBatchRow(app.library, id).id, position }) ?? {};
  if (!item || run?.id !== runId || item.answer === null) throw new RepriseError('batch-item-changed');
  const { answer } = item;
  const isOwn = ({ file }: Source): number => Number(file === item.outcome?.file);
  const claims = (await claimsOf(app, readSetup(app.library, run), answer, signal)).map((claim) => ({
    ...claim,
    sources: claim.sources.toSorted((a, b) => isOwn(b) - isOwn(a)),
  }));
  return { answer, claims };
}

function keepUnsourced({ library }: App, checked: ItemRow, unsourced: string[]): void {
  library.write(() => {
    const item = itemAt(library, checked)?.item;
    if (item?.outcome && item.outcomeOf === checked.outcomeOf)
      updateItem(library, item, { outcome: { ...item.outcome, unsourced } });
  });
}

/** Marks the values that no file holds, in up to `limit` of the answers that have not been looked through. */
export async function markUnsourced(
  app: App,
  idOrPrefix: string,
  { limit, signal }: { limit?: number; signal?: AbortSignal } = {},
): Promise<void> {
  const { library } = app;
  for (const { item, setup } of uncheckedItems(library, findBatchRow(library, idOrPrefix).id, limit)) {
    const claims = await claimsOf(app, readSetup(library, { setup }), item.answer ?? '', signal);
    const unsourced = new Set(claims.flatMap(({ state, field }) => (state === 'absent' ? field : [])));
    await library.whenFree(() => keepUnsourced(app, item, [...unsourced]), { signal });
    app.changes.publish('batches');
  }
}
