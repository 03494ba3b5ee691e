import type { AnswerToSave } from './blocks.ts';

/** The bytes of a Word or Excel file that holds an answer. Each writer is heavy, and loads when it is asked for. */
export async function writeAnswerFile(format: 'docx' | 'xlsx', answer: AnswerToSave): Promise<Uint8Array> {
  return format === 'docx'
    ? (await import('./word.ts')).writeWord(answer)
    : (await import('./excel.ts')).writeExcel(answer);
}
