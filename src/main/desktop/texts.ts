import type { Language } from '../messages/wording.ts';

const en = {
  file: 'File',
  newChain: 'New Chain',
  import: 'Import…',
  settings: 'Settings…',
  quit: 'Quit',
  edit: 'Edit',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select All',
  view: 'View',
  palette: 'Command Palette…',
  reload: 'Reload',
  resetZoom: 'Actual Size',
  zoomIn: 'Zoom In',
  zoomOut: 'Zoom Out',
  togglefullscreen: 'Full Screen',
  window: 'Window',
  saveAs: 'Save As',
  quitQuestion: 'Quit while chains are running?',
  quitDetail: 'The runs will be cancelled. What they have done is kept, and you can resume them later.',
  keepRunning: 'Keep Running',
  cannotStart: 'Reprise cannot start',
};

export type Texts = typeof en;

const ru: Texts = {
  file: 'Файл',
  newChain: 'Новая цепочка',
  import: 'Импортировать…',
  settings: 'Настройки…',
  quit: 'Выйти',
  edit: 'Правка',
  undo: 'Отменить',
  redo: 'Повторить',
  cut: 'Вырезать',
  copy: 'Копировать',
  paste: 'Вставить',
  selectAll: 'Выделить всё',
  view: 'Вид',
  palette: 'Палитра команд…',
  reload: 'Обновить',
  resetZoom: 'Обычный размер',
  zoomIn: 'Увеличить',
  zoomOut: 'Уменьшить',
  togglefullscreen: 'Во весь экран',
  window: 'Окно',
  saveAs: 'Сохранить как',
  quitQuestion: 'Выйти, не дождавшись конца запусков?',
  quitDetail: 'Запуски будут отменены. Всё сделанное сохранится, и их можно будет продолжить.',
  keepRunning: 'Остаться',
  cannotStart: 'Не удалось открыть Reprise',
};

/** The words of the native menu and dialogs. */
export const texts: Record<Language, Texts> = { en, ru };
