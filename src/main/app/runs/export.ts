import type { Language } from '../../messages/wording.ts';
import { safeFileName } from '../file-name.ts';
import type { LoadedRun } from '../history/load.ts';
import { runRecord } from '../history/record.ts';

export const exportFormats = ['json', 'md', 'html'] as const;
export type ExportFormat = (typeof exportFormats)[number];

async function textOf(run: LoadedRun, format: ExportFormat, language: Language): Promise<string> {
  if (format === 'json') return `${JSON.stringify(runRecord(run), null, 2)}\n`;
  const { htmlReport, markdownReport } = await import('../exchange/reports.ts');
  return format === 'md' ? markdownReport(run, language) : htmlReport(run, language);
}

/** The run as a RunRecord or a report, with a name for its file. */
export async function exportRun(
  run: LoadedRun,
  format: ExportFormat,
  language = run.setup.inputs.language,
): Promise<{ name: string; text: string }> {
  const { chainName, id } = run.summary;
  return {
    name: safeFileName(`${chainName} ${id.slice(0, 8)}`, format),
    text: await textOf(run, format, language),
  };
}
