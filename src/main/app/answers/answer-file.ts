import { answerFileInThread } from '../../adapters/reading/index.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Language } from '../../messages/wording.ts';
import { labels } from '../exchange/report/labels.ts';
import { partialReading } from '../exchange/report/partial-reading.ts';
import type { LoadedRun } from '../history/load.ts';

/** The answer alone, for Word or Excel. Its last line says where it came from. */
export async function answerFile(
  { answer, summary: { id, chainName, startedAt, status }, setup, view }: LoadedRun,
  format: 'docx' | 'xlsx',
  language: Language,
): Promise<Uint8Array> {
  if (!answer || status !== 'succeeded') throw new RepriseError('answer-missing', { run: id });
  const words = labels[language];
  const names = setup.files.map(({ name }) => name).join(', ');
  const closingLine = [
    chainName,
    new Date(startedAt).toLocaleDateString(language, { dateStyle: 'long' }),
    names && `${words.files}: ${names}`,
    ...partialReading(view, language),
  ]
    .filter(Boolean)
    .join(' · ');
  return answerFileInThread(format, { answer, title: chainName, closingLine, language });
}
