import type { FindingWording } from '../finding-wording.ts';

export const fileFindings = {
  'file-changed': {
    severity: 'warning',
    problem: {
      en: '“{name}” has changed since it was saved with this chain.',
      ru: 'Файл «{name}» изменился с тех пор, как был сохранён с цепочкой.',
    },
    remedy: {
      en: 'The run will use the file as it is today, and store it as the new copy.',
      ru: 'Запуск возьмёт нынешний файл и сохранит его как новую копию.',
    },
  },
  'file-missing': {
    severity: 'blocker',
    problem: {
      en: '“{name}” is missing: there is no file at {path}.',
      ru: 'Файл «{name}» не найден: по пути {path} его нет.',
    },
    remedy: {
      en: 'Locate it or detach it.',
      ru: 'Укажите, где он лежит, или открепите его.',
    },
  },
  'file-missing-copy-kept': {
    severity: 'blocker',
    problem: {
      en: '“{name}” is missing: there is no file at {path}.',
      ru: 'Файл «{name}» не найден: по пути {path} его нет.',
    },
    remedy: {
      en: 'Reprise has kept a copy of it.',
      ru: 'В Reprise сохранилась его копия.',
      terminal: 'Locate it, detach it, or use the stored copy (--stored-files).',
    },
  },
  'file-not-a-file': {
    severity: 'blocker',
    problem: {
      en: '“{name}” cannot be read: {path} is a folder or a device, not a file.',
      ru: 'Не удаётся прочитать «{name}»: {path} — папка или устройство, а не файл.',
    },
    remedy: {
      en: 'Locate the file or detach it.',
      ru: 'Укажите, где лежит файл, или открепите его.',
    },
  },
  'file-unreadable': {
    severity: 'blocker',
    problem: {
      en: '“{name}” cannot be read at {path}.',
      ru: 'Не удаётся прочитать «{name}» по пути {path}.',
    },
    remedy: {
      en: 'Check its permissions, and close any program that has locked it.',
      ru: 'Проверьте права доступа и закройте программу, которая заняла файл.',
    },
  },
  'file-too-large': {
    severity: 'blocker',
    problem: {
      en: '“{name}” ({path}) is over the limit of {limit} MB.',
      ru: 'Файл «{name}» ({path}) больше допустимых {limit} МБ.',
    },
    remedy: {
      en: 'Split it, or attach a part of it.',
      ru: 'Разделите его или прикрепите только часть.',
    },
  },
  'file-unapproved': {
    severity: 'blocker',
    problem: {
      en: 'The chain asks to read “{name}” at {path}, which is hidden or lies outside its own folder, and has not been approved.',
      ru: 'Цепочка просит прочитать «{name}» по пути {path}. Этот файл скрыт или лежит вне её папки, и доступ к нему не разрешён.',
    },
    remedy: {
      en: 'Approve it only if the chain may see this file.',
      ru: 'Разрешайте, только если цепочке можно видеть этот файл.',
      terminal:
        'If the chain may see this file, approve it (--trust does so for one run). Otherwise detach it.',
    },
  },
  'file-from-stored-copy': {
    severity: 'note',
    problem: {
      en: 'The run will use the stored copy of “{name}”.',
      ru: 'Запуск возьмёт сохранённую копию «{name}».',
    },
    remedy: {
      en: 'What is at its path today plays no part.',
      ru: 'То, что сейчас лежит по пути файла, не используется.',
    },
  },
  'file-name-repeated': {
    severity: 'warning',
    problem: {
      en: 'More than one attached file is called “{name}”, and only the last will be used.',
      ru: 'Несколько прикреплённых файлов называются «{name}»; использован будет только последний.',
    },
    remedy: {
      en: 'Rename one of them and attach it again.',
      ru: 'Переименуйте один из них и прикрепите заново.',
    },
  },
} as const satisfies Record<string, FindingWording>;
