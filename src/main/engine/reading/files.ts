// Which of a run's files, and which of their pages, a model is shown.
import type { Step } from '../../chain/chain.ts';
import { parseReference } from '../../chain/reference.ts';
import type { FileRead } from '../../log/events.ts';
import type { Portion } from '../../reading/excerpts.ts';
import { pagesOf } from '../../reading/pages.ts';
import { namesOf, type ShownFile } from '../run-inputs.ts';

export const isCalled = (file: Pick<ShownFile, 'name' | 'standsFor'>, name: string): boolean =>
  namesOf(file).some((known) => known.normalize() === name.normalize());

/** What is left of the files for a step, and for the chains that it holds. */
export function visibleTo({ visible_files: names }: Step, files: readonly ShownFile[]): readonly ShownFile[] {
  if (!names) return files;
  return files.filter((file) => names.some((name) => isCalled(file, name)));
}

/** The file that a source such as `$memory.input.report.pdf` names. */
export function fileNamedBy(source: string, files: readonly ShownFile[]): ShownFile | undefined {
  const reference = parseReference(source);
  if (reference.kind !== 'memory' || reference.namespace !== 'input') return undefined;
  return files.find((file) => isCalled(file, reference.key));
}

export const lacksPages = (file: ShownFile): boolean => pagesOf(file).length < file.pageCount;

/** The pages of each file that a request holds: those of the portion, or else all that were chosen. */
export function filesRead(files: readonly ShownFile[], portion?: Portion): FileRead[] {
  return files.map((file) => ({
    name: file.name,
    pages: portion ? (portion.files.find(({ name }) => name === file.name)?.pages ?? []) : pagesOf(file),
    of: file.pageCount,
  }));
}
