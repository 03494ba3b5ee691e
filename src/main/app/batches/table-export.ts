import type { Language } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { batchCsv } from './export.ts';
import { batchWorkbook } from './workbook.ts';

interface TableExport {
  id: string;
  format: 'xlsx' | 'csv';
  language: Language;
}

export async function exportTable(
  app: App,
  { id, format, language }: TableExport,
  { signal }: { signal?: AbortSignal },
): Promise<{ name: string; bytes: Uint8Array }> {
  if (format === 'xlsx') return batchWorkbook(app, id, language, signal);
  const { name, text } = await batchCsv(app, id, language);
  return { name, bytes: Buffer.from(text) };
}
