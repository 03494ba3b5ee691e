import type { editor } from './editor.en.ts';
import type { Russian } from './translation.ts';

export const editorRu: Russian<typeof editor> = {
  title: 'Редактор',
  draft: 'Черновик цепочки',
};
