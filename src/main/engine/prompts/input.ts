import type { Piece } from '../../log/chat.ts';
import type { Language } from '../../messages/wording.ts';
import type { AttachedFile } from '../run-inputs.ts';

const words = {
  en: { input: 'Input', file: 'Attached file', picture: 'Attached picture' },
  ru: { input: 'Входные данные', file: 'Приложенный файл', picture: 'Приложенное изображение' },
};

/** A headed part of a prompt. The body stays in pieces of its own, so that the log can share them between prompts. */
export function section(heading: string, ...body: Piece[]): Piece[] {
  return [`## ${heading}\n`, ...body, '\n\n'];
}

/** Each file under its name. */
export function showFiles(files: readonly AttachedFile[], language: Language): Piece[] {
  return files.flatMap(({ name, text, imageUrl }) =>
    imageUrl === undefined
      ? section(`${words[language].file}: ${name}`, text)
      : section(`${words[language].picture}: ${name}`, { name, url: imageUrl }),
  );
}

/** The run's input, unless it is blank, and then the files. */
export function showInput(input: string, files: readonly AttachedFile[], language: Language): Piece[] {
  return [...(input.trim() ? section(words[language].input, input) : []), ...showFiles(files, language)];
}

/** The files that go with a reference's value: they are shown wherever the whole input is. */
export function filesBehind(source: string, shownFiles: readonly AttachedFile[]): readonly AttachedFile[] {
  return source === '$outer_context' ? shownFiles : [];
}
