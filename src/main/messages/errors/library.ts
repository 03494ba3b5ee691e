import type { Wording } from '../wording.ts';

export const libraryErrors = {
  'node-too-old': {
    en: 'The library needs Node 22.14 or later, and this is {version}. Use a newer Node, or the reprise command, which brings its own.',
    ru: 'Библиотеке нужен Node 22.14 или новее, а запущен {version}. Обновите Node или используйте команду reprise: у неё свой Node.',
  },
  'library-not-a-folder': {
    en: 'The library cannot be kept in {home}: that is a file, not a folder. Name a folder with --home or REPRISE_HOME.',
    ru: 'Библиотеку нельзя хранить в {home}: это файл, а не папка. Укажите папку через --home или REPRISE_HOME.',
  },
  'library-not-writable': {
    en: 'The library in {home} is read-only, or you have no permission to write there. Nothing stored was lost. Allow writing, or name another folder with --home.',
    ru: 'Библиотека в {home} доступна только для чтения, или у вас нет прав на запись. Сохранённые данные целы. Разрешите запись или укажите другую папку через --home.',
  },
  'library-disk-full': {
    en: 'The disk that holds {home} is full, so this was not saved. Nothing stored before was lost. Free some space and try again.',
    ru: 'На диске с папкой {home} нет места, поэтому изменение не сохранено. Прежние данные целы. Освободите место и повторите.',
  },
  'library-disk-failed': {
    en: 'The library in {home} could not be read or written: the disk may be full, over its quota or disconnected. Check it and try again.',
    ru: 'Не удалось прочитать или записать библиотеку в {home}: возможно, диск заполнен, исчерпана квота или он отключён. Проверьте диск и повторите.',
  },
  'library-busy': {
    en: 'Another program is keeping the library in {home} locked. Let it finish, then try again.',
    ru: 'Библиотека в {home} занята другой программой. Дождитесь, пока она закончит, и повторите.',
  },
  'library-damaged': {
    en: 'The library in {home} is damaged. It has been left as it is. To go back to a backup, run "reprise restore FILE"; the damaged file will be kept.',
    ru: 'Библиотека в {home} повреждена и оставлена как есть. Чтобы вернуться к резервной копии, выполните «reprise restore ФАЙЛ»; повреждённый файл сохранится.',
  },
  'library-newer': {
    en: 'The library in {home} was made by a newer Reprise and has been left as it is. Update Reprise to open it.',
    ru: 'Библиотека в {home} создана более новой версией Reprise и оставлена как есть. Обновите Reprise, чтобы её открыть.',
  },
  'library-not-migrated': {
    en: 'The library in {home} could not be brought up to date without losing records, so it has been left as it is. Use the earlier Reprise for now.',
    ru: 'Библиотеку в {home} не удалось обновить без потери записей, поэтому она оставлена как есть. Пока пользуйтесь прежней версией Reprise.',
  },
  'blob-not-found': {
    en: 'The library no longer holds this content.',
    ru: 'Этого содержимого в библиотеке больше нет.',
  },
} as const satisfies Record<string, Wording>;
