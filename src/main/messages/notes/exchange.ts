import type { Wording } from '../wording.ts';

export const exchangeNotes = {
  'import-found-nothing': {
    en: 'No chains or runs were found here.',
    ru: 'Здесь не найдено ни цепочек, ни запусков.',
  },
  'import-file-by-name': {
    en: 'The chain lists {path}. “{name}”, which came beside it, was taken for that file by its name alone: check that it is the right one.',
    ru: 'В цепочке указан файл {path}. Лежавший рядом «{name}» принят за него только по имени: проверьте, тот ли это файл.',
  },
  'import-file-not-matched': {
    en: 'The chain lists {path}. No “{name}” among these files has that path or the listed content, so none was taken: locate it on the chain’s page.',
    ru: 'В цепочке указан файл {path}. Ни один «{name}» среди этих файлов не совпал с ним по пути или содержимому: укажите нужный на странице цепочки.',
  },
  'import-file-passed-over': {
    en: 'This chain is in the library already, as “{chain}”, and keeps its own “{name}”, which differs from the one here. To have both, duplicate the chain and attach this file to the copy.',
    ru: 'Эта цепочка уже есть в библиотеке («{chain}»), и у неё остаётся прежний файл «{name}», который отличается от этого. Чтобы иметь оба, создайте копию цепочки и прикрепите этот файл к ней.',
  },
  'bundle-empty': {
    en: 'This bundle is empty: it holds no chains. CARE writes such a bundle when its server is down, so export again with the server running.',
    ru: 'Архив пуст: в нём нет цепочек. Так бывает, когда сервер CARE недоступен: повторите экспорт при работающем сервере.',
  },
  'bundle-skills-skipped': {
    en: 'The bundle’s agent skills were skipped ({count} in all): it holds their descriptions, not their scripts.',
    ru: 'Навыки агентов из архива пропущены (всего {count}): в архиве только их описания, без скриптов.',
  },
  'bundle-newer': {
    en: 'This bundle has schema version {version}, which is newer than Reprise knows. Some of it may have been missed.',
    ru: 'Версия схемы архива ({version}) новее известной Reprise. Часть содержимого могла быть пропущена.',
  },
  'bundle-file-left-out': {
    en: '“{name}” is not in the bundle: it is missing or not approved, and there is no stored copy.',
    ru: 'Файл «{name}» не вошёл в архив: он не найден или не разрешён, а сохранённой копии нет.',
  },
  'record-chain-invalid': {
    en: 'The chain in this record is not valid, so the run was imported without it.',
    ru: 'В цепочке из этой записи есть ошибки, поэтому запуск импортирован без неё.',
  },
  'replay-unreadable': {
    en: 'The replay file of this run could not be read, so the run has no steps.',
    ru: 'Не удалось прочитать файл с шагами этого запуска, поэтому он импортирован без шагов.',
  },
  'imported-text-may-be-cut': {
    en: 'This text may be cut: the imported summary keeps only the first 1,000 characters.',
    ru: 'Текст может быть обрезан: в импортированной сводке хранится только первая 1000 знаков.',
  },
  'imported-replan': {
    en: 'RE-PLAN chose “{action}” after this step. {reasons}',
    ru: 'После этого шага RE-PLAN выбрал действие «{action}». {reasons}',
  },
} as const satisfies Record<string, Wording>;
