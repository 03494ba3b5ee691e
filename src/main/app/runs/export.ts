import { parse } from 'node:path';
import type { Language } from '../../messages/wording.ts';
import { safeFileName } from '../file-name.ts';
import type { LoadedRun } from '../history/load.ts';
import { runRecord } from '../history/record.ts';

export const exportFormats = ['json', 'md', 'html', 'docx', 'xlsx'] as const;
export type ExportFormat = (typeof exportFormats)[number];

async function contentOf(run: LoadedRun, format: ExportFormat, language: Language): Promise<string | Blob> {
  if (format === 'json') return `${JSON.stringify(runRecord(run), null, 2)}\n`;
  if (format === 'docx' || format === 'xlsx') {
    const { answerFile } = await import('../answers/answer-file.ts');
    return new Blob([new Uint8Array(await answerFile(run, format, language))]);
  }
  const { htmlReport, markdownReport } = await import('../exchange/reports.ts');
  return format === 'md' ? markdownReport(run, language) : htmlReport(run, language);
}

/** An answer is handed on, so its name says what it is about. A record or a report is named by the run's id. */
function stemOf({ summary: { chainName, id, startedAt }, setup }: LoadedRun, format: ExportFormat): string {
  if (format !== 'docx' && format !== 'xlsx') return `${chainName} ${id.slice(0, 8)}`;
  const file = setup.files.find(({ origin }) => origin === 'run');
  // Sweden writes dates as ISO does, and this one is local.
  return `${chainName} - ${file ? parse(file.name).name : new Date(startedAt).toLocaleDateString('sv')}`;
}

/** The run as a RunRecord or a report, or its answer for Word or Excel, with a name for its file. */
export async function exportRun(
  run: LoadedRun,
  format: ExportFormat,
  language = run.setup.inputs.language,
): Promise<{ name: string; content: string | Blob }> {
  return {
    name: safeFileName(stemOf(run, format), format),
    content: await contentOf(run, format, language),
  };
}
