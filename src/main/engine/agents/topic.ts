import { showSource, type ShownSource } from '../prompts/input.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';

/** What `{task}` stands for in a template. Its files open each request that holds `{task}`. */
export interface Topic extends ShownSource {
  text: string;
}

export function readTopic(source: string, context: StepContext): Topic {
  const text = resultText(context.resolve(source) ?? '');
  return { text, ...showSource(source, text, context) };
}
