import { parseReference } from '../../chain/reference.ts';
import { fileNamedBy } from '../reading/files.ts';
import { taskText, type RunInputs, type ShownFile } from '../run-inputs.ts';
import type { RequestNeed } from '../step-type.ts';
import { exactly, none, sum, times, type Range } from './range.ts';
import { showsInput, wordingOf } from './requests.ts';
import { tokensPerMessage, tokensPerPicture } from './tokens.ts';

/** The chat template, and the headings between the parts of a prompt. */
const framingTokens = 30;

/** What has been written by the time of a request, in tokens. */
export interface WrittenText {
  history: Range;
  /** One result of an earlier step. */
  result: Range;
  /** One reply of the step itself. */
  reply: Range;
}

export interface PromptSize {
  /** The documents that it shows. Pictures cannot be divided, so they count among the rest. */
  files: ShownFile[];
  fileTokens: number;
  /** The part of the rest that comes before the files, and is the same in every step. */
  taskTokens: number;
  rest: Range;
}

/** `shown` are the files that go with the input in this step. */
export type PromptSizer = (
  request: RequestNeed,
  written: WrittenText,
  shown: readonly ShownFile[],
) => PromptSize;

export function createPromptSizer(
  inputs: RunInputs,
  allFiles: readonly ShownFile[],
  count: (text: string) => number,
): PromptSizer {
  const input = count(taskText(inputs));
  const systemPrompt = count(inputs.systemPrompt);
  const sizes = new Map(
    allFiles.map((file) => {
      const body = file.imageUrl ? tokensPerPicture : count(file.text);
      return [
        file,
        { shown: tokensPerMessage + count(file.name) + body, named: count(file.memoryText ?? file.text) },
      ];
    }),
  );

  function sizeOf(source: string, written: WrittenText): Range {
    const reference = parseReference(source);
    if (reference.kind === 'literal') return exactly(count(reference.text));
    if (reference.kind === 'history') return written.history;
    if (reference.kind === 'input') return reference.path.length === 0 ? none : { least: 0, most: input };
    return fileNamedBy(source, allFiles) ? none : written.result;
  }

  return (request, written, shown) => {
    const { references = [] } = request;
    const held = [
      ...(showsInput(request) ? shown : []).map((file) => ({ file, tokens: sizes.get(file)?.shown ?? 0 })),
      ...references
        .flatMap((source) => fileNamedBy(source, allFiles) ?? [])
        .map((file) => ({ file, tokens: sizes.get(file)?.named ?? 0 })),
    ];
    const { documents = [], pictures = [] } = Object.groupBy(held, ({ file }) =>
      file.imageUrl ? 'pictures' : 'documents',
    );
    const total = (some: typeof held): number => some.reduce((all, { tokens }) => all + tokens, 0);
    const taskTokens = (showsInput(request) ? input : 0) + (request.showsTask ? systemPrompt : 0);
    return {
      files: documents.map(({ file }) => file),
      fileTokens: total(documents),
      taskTokens,
      rest: sum([
        exactly(framingTokens + count(wordingOf(request, inputs.language)) + taskTokens + total(pictures)),
        request.showsHistory ? written.history : none,
        times(written.reply, { least: 0, most: request.ownReplies ?? 0 }),
        ...references.map((source) => sizeOf(source, written)),
      ]),
    };
  };
}
