import type { Wording } from '../wording.ts';

export const exchangeErrors = {
  'import-unrecognised': {
    en: 'This is not a chain, a run, a bundle or a CARE log. A chain is a JSON object with a list of “steps”.',
    ru: 'Это не цепочка, не запуск, не архив и не журнал CARE. Цепочка — это объект JSON со списком «steps».',
  },
  'import-empty': {
    en: 'This file is empty: save or copy it again.',
    ru: 'Файл пуст: сохраните или скопируйте его заново.',
  },
  'import-not-one-chain': {
    en: 'This file holds runs or several chains, not one chain: import it, then use the chain’s name.',
    ru: 'В этом файле не одна цепочка, а запуски или несколько цепочек: импортируйте его и укажите цепочку по имени.',
  },
  'import-too-large': {
    en: 'This file is too large to import, over the limit of {megabytes} MB.',
    ru: 'Файл нельзя импортировать: он больше допустимых {megabytes} МБ.',
  },
  'import-nothing-named': {
    en: 'Name the files or folders to import, or give --care or --starters.',
    ru: 'Укажите файлы или папки для импорта либо --care или --starters.',
  },
  'import-run-without-id': {
    en: 'This line of a CARE run log has no “run_id”, so it was left out.',
    ru: 'В этой строке журнала запусков CARE нет «run_id», поэтому она пропущена.',
  },
  'import-unexpected': {
    en: 'This could not be imported because of a fault in Reprise: {cause}',
    ru: 'Импорт не удался из-за ошибки в Reprise: {cause}',
  },
  'care-not-found': {
    en: 'CARE has left nothing in {path}. If its files are elsewhere, import that folder.',
    ru: 'В {path} нет данных CARE. Если они в другом месте, импортируйте ту папку.',
  },
  'bundle-damaged': {
    en: 'This bundle is damaged or cut off: copy or export it again.',
    ru: 'Архив повреждён или получен не полностью: скопируйте или экспортируйте его заново.',
  },
  'bundle-too-large': {
    en: 'This bundle is too large once unpacked, over the limit of {megabytes} MB: export less at a time.',
    ru: 'В распакованном виде архив больше допустимых {megabytes} МБ: экспортируйте меньше за один раз.',
  },
  'bundle-member-missing': {
    en: 'The bundle’s manifest names this file, but the bundle holds no such regular file: export it again.',
    ru: 'Файл указан в описи архива, но в самом архиве его нет: экспортируйте архив заново.',
  },
  'export-not-written': {
    en: '{path} could not be written ({cause}): check that its folder exists, is writable and has room.',
    ru: 'Не удалось записать {path} ({cause}): проверьте, что папка существует, доступна для записи и на диске есть место.',
  },
  'export-runs-need-bundle': {
    en: 'Runs can only be exported in a bundle: add --bundle FILE.',
    ru: 'Запуски экспортируются только в архиве: добавьте --bundle ФАЙЛ.',
  },
} as const satisfies Record<string, Wording>;
