// A batch's table as a sheet for people, in their language.
import { basename } from 'node:path';
import type { Cell } from '../../adapters/answer-files/blocks.ts';
import { answerFileInThread } from '../../adapters/reading/index.ts';
import { findBatchRow } from '../../library/runs/batches.ts';
import { aboutOwnFile } from '../../messages/findings/own-file.ts';
import { describe } from '../../messages/index.ts';
import type { Language, Message } from '../../messages/wording.ts';
import { valuesOf, valueText, wholeAnswer, type FieldValue } from '../../text/fields.ts';
import { namesCode } from '../../text/structured.ts';
import type { App } from '../app.ts';
import { columnsOfBatch, fileNameOf } from './export.ts';
import { settledItems } from './outcome.ts';
import { getBatch, type BatchItem } from './results.ts';
import { markUnsourced } from './sources.ts';

const en = {
  file: 'File',
  answer: 'Answer',
  status: 'Status',
  remark: 'Remark',
  version: 'version',
  truths: ['No', 'Yes'],
  gone: 'The file is no longer in the folder.',
  corrected: (field: string, was: string) => `Corrected: ${field} (the model gave ${was}).`,
  toReview: (field: string, value: string) =>
    `The file changed after ${field} was corrected to ${value}. That correction is not applied.`,
  unsourced: (fields: string) => `Not found in the files: ${fields}.`,
  statuses: {
    succeeded: 'Done',
    failed: 'Failed',
    refused: 'Could not start',
    pending: 'Not started',
    running: 'Running',
    waiting: 'Waiting',
    cancelled: 'Stopped',
    interrupted: 'Interrupted',
    binned: 'In the bin',
  } satisfies Record<BatchItem['status'], string>,
};

const ru: typeof en = {
  file: 'Файл',
  answer: 'Ответ',
  status: 'Состояние',
  remark: 'Примечание',
  version: 'версия',
  truths: ['Нет', 'Да'],
  gone: 'Файла больше нет в папке.',
  corrected: (field, was) => `Исправлено: ${field} (у модели было ${was}).`,
  toReview: (field, value) =>
    `Файл изменился после того, как поле ${field} исправили на ${value}. Это исправление не применено.`,
  unsourced: (fields) => `Не найдено в файлах: ${fields}.`,
  statuses: {
    succeeded: 'Готово',
    failed: 'Ошибка',
    refused: 'Не удалось запустить',
    pending: 'Не запускалось',
    running: 'Выполняется',
    waiting: 'Ожидает',
    cancelled: 'Остановлено',
    interrupted: 'Прервано',
    binned: 'В корзине',
  },
};

const textCell = (text: string, isText = true): Cell => ({ spans: [{ text }], isText });

function valueCell(value: FieldValue | undefined, name: string, words: typeof en): Cell {
  if (typeof value === 'boolean') return textCell(words.truths[Number(value)] ?? '');
  const isCode = namesCode(name);
  if (typeof value !== 'number')
    return textCell(valueText(value), Array.isArray(value) || (isCode && /^\d+$/.test(valueText(value))));
  const decimals = String(value).split('.')[1]?.length ?? 0;
  const whole = isCode || Math.abs(value) < 10_000 ? '0' : '#,##0';
  return {
    spans: [{ text: String(value) }],
    value,
    format: Number.isInteger(value) ? whole : `#,##0.${'0'.repeat(Math.min(10, Math.max(2, decimals)))}`,
  };
}

function remarkOn(item: BatchItem, language: Language, words: typeof en): string {
  const nameOf = (field: string): string => (field === wholeAnswer ? words.answer : field);
  const brief = (value: FieldValue | undefined): string =>
    typeof value === 'boolean' ? (words.truths[Number(value)] ?? '') : valueText(value).slice(0, 200) || '—';
  const say = (said: Message): string => describe(aboutOwnFile(said, item.label), language);
  const given = valuesOf({ ...item, corrected: [] });
  const unsourced = (item.unsourced ?? []).filter(
    (field) => !item.corrected.some(([name]) => name === field),
  );
  return [
    ...item.reasons.map(say),
    item.gone && words.gone,
    ...item.corrected.map(([field]) => words.corrected(nameOf(field), brief(given.get(field)))),
    ...item.toReview.map(([field, value]) => words.toReview(nameOf(field), brief(value))),
    unsourced.length > 0 && words.unsourced(unsourced.map(nameOf).join(', ')),
    ...item.warnings.map(say),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The file or the row's own columns, the fields, and then the status and any remark. */
export async function batchWorkbook(
  app: App,
  idOrPrefix: string,
  language: Language,
  signal?: AbortSignal,
): Promise<{ name: string; bytes: Uint8Array }> {
  // Answers can be looked through only once they have been taken from their logs.
  await settledItems(app, findBatchRow(app.library, idOrPrefix).id);
  await markUnsourced(app, idOrPrefix, { signal });
  const batch = await getBatch(app, idOrPrefix);
  const words = { en, ru }[language];
  const own = batch.table?.header;
  const fields = columnsOfBatch(batch).map(({ name }) => name);
  if (fields.length === 0 || batch.items.some((item) => item.answer !== null && !item.fields))
    fields.push(wholeAnswer);
  const header = [
    ...(own ?? [words.file]),
    ...fields.map((name) => (name === wholeAnswer ? words.answer : name)),
    words.status,
    words.remark,
  ];
  const rows = batch.items.map((item) => {
    const values = valuesOf(item);
    return [
      ...(own?.map((name, index) => valueCell(item.cells?.[index], name, words)) ?? [textCell(item.label)]),
      ...fields.map((name) => valueCell(values.get(name), name, words)),
      textCell(words.statuses[item.status]),
      textCell(remarkOn(item, language, words)),
    ];
  });
  const { chainName, version, models, createdAt, source } = batch;
  const date = new Date(createdAt).toLocaleDateString(language, { dateStyle: 'long' });
  const closingLine = [chainName, `${words.version} ${version}`, ...models, date, basename(source)]
    .filter(Boolean)
    .join(' · ');
  const table = { kind: 'table' as const, header: header.map((text) => textCell(text)), rows };
  const bytes = await answerFileInThread('xlsx', { answer: '', table, title: chainName, closingLine });
  return { name: fileNameOf(batch, 'xlsx'), bytes };
}
