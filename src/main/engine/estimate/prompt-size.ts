import type { Chain } from '../../chain/chain.ts';
import { parseReference } from '../../chain/reference.ts';
import { filesShownToModels } from '../registry.ts';
import { namesOf, type AttachedFile, type RunInputs } from '../run-inputs.ts';
import type { RequestNeed } from '../step-type.ts';
import { exactly, none, sum, times, type Range } from './range.ts';
import { wordingOf } from './requests.ts';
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

export type PromptSizer = (request: RequestNeed, written: WrittenText) => Range;

export function createPromptSizer(
  chain: Chain,
  inputs: RunInputs,
  count: (text: string) => number,
): PromptSizer {
  const shownSize = ({ name, text, imageUrl }: AttachedFile): number =>
    tokensPerMessage + count(name) + (imageUrl ? tokensPerPicture : count(text));
  const input = count(inputs.input);
  const files = sum(filesShownToModels(chain, inputs.files).map((file) => exactly(shownSize(file)))).most;
  const task = exactly(count(inputs.systemPrompt) + input + files);
  const inMemory = new Map(
    inputs.files.flatMap((file) => {
      const size = count(file.memoryText ?? file.text);
      return namesOf(file).map((name) => [name.normalize(), size] as const);
    }),
  );

  function sizeOf(source: string, written: WrittenText): Range {
    const reference = parseReference(source);
    if (reference.kind === 'literal') return exactly(count(reference.text));
    if (reference.kind === 'history') return written.history;
    if (reference.kind === 'input') {
      return reference.path.length === 0 ? exactly(input + files) : { least: 0, most: input };
    }
    const isFile = reference.kind === 'memory' && reference.namespace === 'input';
    const file = isFile ? inMemory.get(reference.key.normalize()) : undefined;
    return file === undefined ? written.result : exactly(file);
  }

  return (request, written) =>
    sum([
      exactly(framingTokens + count(wordingOf(request, inputs.language))),
      request.showsTask ? task : none,
      request.showsHistory ? written.history : none,
      times(written.reply, { least: 0, most: request.ownReplies ?? 0 }),
      ...(request.references ?? []).map((source) => sizeOf(source, written)),
    ]);
}
