import type { Wording } from '../wording.ts';

export const stepNotes = {
  'answer-not-approved': {
    en: 'The reviewers never approved this answer, and it stands as last written. Rewrites made: {rewrites}.',
    ru: 'Ответ так и не прошёл проверку и оставлен в последней редакции. Переписан раз: {rewrites}.',
  },
  'token-warning-reached': {
    en: 'This step used {tokens} tokens; its warning level is {threshold}.',
    ru: 'Шаг достиг порога предупреждения. Израсходовано токенов: {tokens}, порог: {threshold}.',
  },
  'reply-repaired': {
    en: 'The first reply was unusable, so the model was asked once more: {faults}.',
    ru: 'Первый ответ не подошёл, и модель спросили ещё раз. Причина: {faults}.',
  },
  'chain-tool-failed': {
    en: 'The chain called as “{name}” gave no output, and its answer says so. {cause}',
    ru: 'Цепочка, вызванная как «{name}», не дала результата, и в её ответе об этом сказано. {cause}',
  },
  'route-ambiguous': {
    en: 'The routing reply named several agents ({candidates}). “{agent}” came first and was chosen.',
    ru: 'В ответе модели названо несколько агентов ({candidates}). Выбран первый: «{agent}».',
  },
  'samples-failed': {
    en: '{failed} of {total} samples failed and were left out. The first error: {reason}',
    ru: 'Не удалось получить часть вариантов: {failed} из {total}. Первая ошибка: {reason}',
  },
  'samples-all-differ': {
    en: 'No two samples agreed, so the first was taken.',
    ru: 'Все варианты оказались разными, поэтому взят первый.',
  },
  'judge-named-none': {
    en: 'The judge named no candidate, so the first was taken.',
    ru: 'Судья не назвал ни одного из вариантов, поэтому взят первый.',
  },
  'judge-failed': {
    en: 'The judge’s request failed, so a vote decided.',
    ru: 'Запрос к судье не удался, поэтому вариант выбран голосованием.',
  },
  'fallback-answer-used': {
    en: 'Nobody answered, so the step’s fallback text stands in for the answer.',
    ru: 'Никто не ответил, поэтому вместо ответа взят запасной текст шага.',
  },
} as const satisfies Record<string, Wording>;
