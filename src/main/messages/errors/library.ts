import type { Advice } from '../wording.ts';

export const libraryErrors = {
  'library-not-a-folder': {
    group: 'library',
    en: 'The library cannot be kept in {home}: that is a file, not a folder. Name a folder with --home or REPRISE_HOME.',
    ru: 'Библиотеку нельзя хранить в {home}: это файл, а не папка. Укажите папку через --home или REPRISE_HOME.',
  },
  'library-not-writable': {
    group: 'library',
    en: 'The library in {home} is read-only, or you have no permission to write there. Nothing stored was lost. Allow writing, then try again.',
    ru: 'Библиотека в {home} доступна только для чтения, или у вас нет прав на запись. Сохранённые данные целы. Разрешите запись и повторите.',
    terminal:
      'The library in {home} is read-only, or you have no permission to write there. Nothing stored was lost. Allow writing, or name another folder with --home.',
  },
  'library-disk-full': {
    group: 'library',
    en: 'The disk that holds {home} is full, so this was not saved. Nothing stored before was lost. Free some space and try again.',
    ru: 'На диске с папкой {home} нет места, поэтому изменение не сохранено. Прежние данные целы. Освободите место и повторите.',
  },
  'library-disk-failed': {
    group: 'library',
    en: 'The library in {home} could not be read or written: the disk may be full, over its quota or disconnected. Check it and try again.',
    ru: 'Не удалось прочитать или записать библиотеку в {home}: возможно, диск заполнен, исчерпана квота или он отключён. Проверьте диск и повторите.',
  },
  'library-busy': {
    group: 'library',
    en: 'Another program is keeping the library in {home} locked. Let it finish, then try again.',
    ru: 'Библиотека в {home} занята другой программой. Дождитесь, пока она закончит, и повторите.',
  },
  'library-damaged': {
    group: 'library',
    en: 'The library in {home} is damaged. It has been left as it is. To go back to a backup, run “reprise restore FILE”; the damaged file will be kept.',
    ru: 'Библиотека в {home} повреждена и оставлена как есть. Чтобы вернуться к резервной копии, выполните «reprise restore ФАЙЛ»; повреждённый файл сохранится.',
  },
  'library-newer': {
    group: 'library',
    en: 'The library in {home} was made by a newer Reprise and has been left as it is. Update Reprise to open it.',
    ru: 'Библиотека в {home} создана более новой версией Reprise и оставлена как есть. Обновите Reprise, чтобы её открыть.',
  },
  'library-not-migrated': {
    group: 'library',
    en: 'The library in {home} could not be brought up to date without losing records, so it has been left as it is. Use the earlier Reprise for now.',
    ru: 'Библиотеку в {home} не удалось обновить без потери записей, поэтому она оставлена как есть. Пока пользуйтесь прежней версией Reprise.',
  },
  'blob-not-found': {
    en: 'The library no longer holds this content.',
    ru: 'Этого содержимого в библиотеке больше нет.',
  },
  'chain-not-found': {
    group: 'chain',
    en: 'The library has no chain “{chain}”. It may have been deleted for good.',
    ru: 'В библиотеке нет цепочки «{chain}». Возможно, она удалена навсегда.',
    terminal: 'No chain has the id or name “{chain}”. “reprise list” shows the library.',
  },
  'chain-file-not-found': {
    group: 'chain',
    en: 'There is no file {chain}, and no chain has that name. Check the path.',
    ru: 'Файла {chain} нет, и цепочки с таким названием тоже. Проверьте путь.',
  },
  'chain-ambiguous': {
    group: 'chain',
    en: '“{chain}” fits {count} chains. Give the id of the one that you mean:\n{candidates}',
    ru: 'Под «{chain}» подходит несколько цепочек ({count}). Укажите идентификатор нужной:\n{candidates}',
  },
  'chain-in-bin': {
    group: 'chain',
    en: 'The chain “{name}” is in the bin. Restore it from there first.',
    ru: 'Цепочка «{name}» в корзине. Сначала восстановите её.',
    terminal: 'The chain “{name}” is in the bin. Bring it back with “reprise bin restore {id}”.',
  },
  'chain-name-empty': {
    group: 'chain',
    en: 'A chain needs a name.',
    ru: 'У цепочки должно быть название.',
  },
  'version-not-found': {
    en: 'This chain has no version {number}.',
    ru: 'У этой цепочки нет версии {number}.',
  },
  'version-outdated': {
    en: 'Version {number} of this chain was saved while you were editing. Look at it before you save yours.',
    ru: 'Пока вы редактировали, была сохранена версия {number} этой цепочки. Посмотрите её, прежде чем сохранять свою.',
  },
  'tag-empty': {
    en: 'A tag cannot be empty.',
    ru: 'Тег не может быть пустым.',
  },
  'tag-not-found': {
    en: 'No chain has the tag “{tag}”.',
    ru: 'Ни у одной цепочки нет тега «{tag}».',
  },
  'chain-has-no-files': {
    group: 'chain',
    en: 'This chain has no files.',
    ru: 'У этой цепочки нет файлов.',
  },
  'file-refused': { en: '“{name}”: {cause}', ru: '«{name}»: {cause}' },
  'file-edit-outdated': {
    en: 'This can no longer be undone: “{name}” has been changed since, or its copy was cleared away with the bin.',
    ru: 'Это уже нельзя отменить: файл «{name}» с тех пор изменён или его копия удалена при очистке корзины.',
  },
  'file-not-attached': {
    en: 'This chain has no file called “{name}”. It has: {names}.',
    ru: 'У этой цепочки нет файла «{name}». Есть такие: {names}.',
  },
  'file-edit-none': {
    en: 'There is no change to this chain’s files left to undo.',
    ru: 'У этой цепочки не осталось изменений файлов, которые можно отменить.',
  },
  'file-has-no-copy': {
    en: 'The library has no stored copy of “{name}”. Locate the file, or detach it.',
    ru: 'В библиотеке нет сохранённой копии «{name}». Укажите, где лежит файл, или открепите его.',
  },
  'file-not-available': {
    en: '“{name}” cannot be shown: it is missing or not approved. Locate or approve it first.',
    ru: 'Не удаётся показать «{name}»: файл не найден или доступ к нему не разрешён. Сначала укажите, где он лежит, или разрешите доступ.',
  },
  'bin-run-is-live': {
    en: 'The run {run} is still going. Cancel it, or let it finish, before you delete it.',
    ru: 'Запуск {run} ещё идёт. Отмените его или дождитесь окончания, а потом удаляйте.',
  },
  'bin-item-not-found': {
    en: '“{item}” is no longer in the bin.',
    ru: '«{item}» уже нет в корзине.',
    terminal: 'The bin holds no chain or run called “{item}”. “reprise bin” shows what it holds.',
  },
  'file-not-read': {
    en: '{path} could not be read to its end, or changed while it was being read. Check that it can be opened and that nothing is writing to it, then try again.',
    ru: 'Файл {path} не удалось дочитать до конца, или он изменился во время чтения. Убедитесь, что он открывается и в него никто не пишет, и повторите.',
  },
  'transfer-broken-off': {
    en: 'The file did not get through, since the connection was idle for too long or was lost. Try again.',
    ru: 'Файл не передан: соединение слишком долго простаивало или прервалось. Повторите.',
  },
  'backup-exists': {
    en: '{file} already exists. Choose another place.',
    ru: 'Файл {file} уже существует. Выберите другое место.',
    terminal: '{file} already exists. Choose another name, or add --overwrite.',
  },
  'backup-onto-library': {
    en: '{file} is the library itself. Choose another place for the backup.',
    ru: '{file} — это сама библиотека. Выберите для резервной копии другое место.',
  },
  'backup-failed': {
    en: 'The backup could not be written to {file} ({cause}). Check that the place is writable and has room.',
    ru: 'Не удалось записать резервную копию в {file} ({cause}). Проверьте права на запись и свободное место.',
  },
  'backup-unreadable': {
    en: 'The backup {file} could not be copied into the library ({cause}). Check the path and the free space. Nothing was changed.',
    ru: 'Не удалось скопировать резервную копию {file} в библиотеку ({cause}). Проверьте путь и свободное место. Ничего не изменилось.',
  },
  'backup-invalid': {
    en: '{file} is not a backup of a Reprise library, or it is damaged. Nothing was changed.',
    ru: 'Файл {file} повреждён или не является резервной копией библиотеки Reprise. Ничего не изменилось.',
  },
  'backup-newer': {
    en: 'The backup {file} was made by a newer Reprise. Update Reprise to restore it. Nothing was changed.',
    ru: 'Резервная копия {file} создана более новой версией Reprise. Обновите Reprise, чтобы её восстановить. Ничего не изменилось.',
  },
  'restore-while-running': {
    en: 'A run or other work on the library is going on, and restoring would erase it. Cancel it, or let it finish, then try again.',
    ru: 'Сейчас идёт запуск или другая работа с библиотекой, и восстановление стёрло бы её результаты. Отмените её или дождитесь окончания и повторите.',
  },
} as const satisfies Record<string, Advice>;
