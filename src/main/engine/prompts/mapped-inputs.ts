// For the steps that see nothing but what their `input_mapping` gives them.
import { finding, type Finding } from '../../messages/findings/index.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import { section, showSource } from './input.ts';
import type { PromptPiece } from './messages.ts';

type Mapping = Readonly<Record<string, string>>;

const headings = { en: 'Input', ru: 'Входные данные' };

/** Each value under its name and then, once, the files that go with the task. */
export function showMapped(mapping: Mapping, context: StepContext): PromptPiece[] {
  const shown = Object.entries(mapping).map(([name, source]) => ({
    heading: `${headings[context.inputs.language]}: ${name}`,
    ...showSource(source, resultText(context.resolve(source)), context),
  }));
  return [
    ...shown.flatMap(({ heading, value }) => section(heading, value)),
    ...(shown.find(({ files }) => files.length > 0)?.files ?? []),
  ];
}

export const checkSeesSomething = (mapping: Mapping): Finding[] =>
  Object.keys(mapping).length > 0 ? [] : [finding('inputs-unmapped')];
