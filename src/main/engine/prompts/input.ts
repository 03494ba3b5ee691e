import type { Language } from '../../messages/wording.ts';
import { fileNamedBy } from '../reading/files.ts';
import { taskText, type ShownFile } from '../run-inputs.ts';
import type { StepContext } from '../step-context.ts';
import type { PromptPiece } from './messages.ts';

const words = {
  en: { input: 'Input', file: 'Attached file', picture: 'Attached picture' },
  ru: { input: 'Входные данные', file: 'Приложенный файл', picture: 'Приложенное изображение' },
};

/** A headed part of a prompt. The body stays in pieces of its own, so that the log can share them between prompts. */
export function section<Body extends PromptPiece>(heading: string, ...body: Body[]): (Body | string)[] {
  return [`## ${heading}\n`, ...body, '\n\n'];
}

/** Each file under its name. */
function showFiles(files: readonly ShownFile[], language: Language): PromptPiece[] {
  return files.flatMap((file): PromptPiece[] => {
    const { name, text, imageUrl } = file;
    return imageUrl === undefined
      ? [{ file, whole: section(`${words[language].file}: ${name}`, text) }]
      : section(`${words[language].picture}: ${name}`, { name, url: imageUrl });
  });
}

/** The run's input, unless it is blank, and then the files. */
export function showInput(input: string, files: readonly ShownFile[], language: Language): PromptPiece[] {
  return [...(input.trim() ? section(words[language].input, input) : []), ...showFiles(files, language)];
}

/** A reference's value in a prompt, and the files that go with it. */
export interface ShownSource {
  value: PromptPiece;
  files: PromptPiece[];
}

/** `text` is the value as the step writes it. The named inputs and the files are shown wherever the whole input is. */
export function showSource(source: string, text: string, context: StepContext): ShownSource {
  const { input, runtimeInput, language } = context.inputs;
  if (source === '$outer_context') {
    // With no task, the value is the named inputs already.
    const value = input.trim() ? taskText({ input: text, runtimeInput }) : text;
    return { value, files: showFiles(context.shownFiles, language) };
  }
  const file = fileNamedBy(source, context.files);
  // A step may have written something else under the file's name.
  const isFile = file && !file.imageUrl && text === (file.memoryText ?? file.text);
  return { value: isFile ? { file, whole: [text] } : text, files: [] };
}
