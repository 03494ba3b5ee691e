import type { Piece } from '../../log/chat.ts';
import { filesBehind, showFiles } from '../prompts/input.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';

/** What `{task}` stands for in a template. */
export interface Topic {
  text: string;
  /** They open each request that holds `{task}`. */
  files: Piece[];
}

export function readTopic(source: string, context: StepContext): Topic {
  return {
    text: resultText(context.resolve(source) ?? ''),
    files: showFiles(filesBehind(source, context.shownFiles), context.inputs.language),
  };
}
