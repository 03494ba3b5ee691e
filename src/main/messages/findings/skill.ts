import type { FindingWording } from '../finding-wording.ts';

export const skillFindings = {
  'skill-unusable': {
    field: 'step_config.skill',
    severity: 'blocker',
    problem: { en: 'The skill cannot be used. {cause}', ru: 'Навык нельзя использовать. {cause}' },
    remedy: { en: 'Mend the skill or the step.', ru: 'Исправьте навык или шаг.' },
  },
  'skill-script-skipped': {
    severity: 'warning',
    problem: {
      en: 'The model will answer without the script. {cause}',
      ru: 'Модель ответит без скрипта. {cause}',
    },
    remedy: { en: 'Check script_name.', ru: 'Проверьте script_name.' },
  },
  'skill-runtime-unknown': {
    severity: 'blocker',
    problem: { en: 'There is no runtime “{runtime}”.', ru: 'Среды выполнения «{runtime}» не существует.' },
    remedy: { en: 'Use “local”.', ru: 'Укажите «local».' },
  },
  'skill-network-unknown': {
    severity: 'blocker',
    problem: {
      en: 'There is no network policy “{network}”.',
      ru: 'Сетевой политики «{network}» не существует.',
    },
    remedy: { en: 'Use “none”, “allowlist” or “host”.', ru: 'Укажите «none», «allowlist» или «host».' },
  },
  'skill-sandbox-missing': {
    severity: 'blocker',
    problem: {
      en: 'The step asks for the sandbox “{runtime}”, which Reprise does not have, so no script will run.',
      ru: 'Шаг требует песочницу «{runtime}», которой в Reprise нет, поэтому скрипты не запустятся.',
    },
    remedy: {
      en: 'If you trust the skill, set runtime to “local”.',
      ru: 'Если доверяете навыку, укажите runtime «local».',
    },
  },
  'skill-network-unenforced': {
    severity: 'warning',
    problem: {
      en: 'The network policy “{network}” is not enforced: scripts can reach any address.',
      ru: 'Сетевая политика «{network}» не действует: скриптам доступен любой адрес.',
    },
    remedy: {
      en: 'Run the skill only if you trust it with the network.',
      ru: 'Запускайте навык, только если доверяете ему доступ к сети.',
    },
  },
  'skill-task-invalid': {
    severity: 'blocker',
    problem: { en: 'The task is not a valid template. {cause}', ru: 'В задаче ошибка шаблона. {cause}' },
    remedy: {
      en: 'Double each brace that is meant as text.',
      ru: 'Удвойте фигурные скобки, которые должны остаться текстом.',
    },
  },
  'skill-fallback-invalid': {
    severity: 'warning',
    problem: {
      en: 'If the script gives no result, the step will fail, because the task is not a valid template. {cause}',
      ru: 'Если скрипт не даст результата, шаг завершится ошибкой: в задаче ошибка шаблона. {cause}',
    },
    remedy: {
      en: 'Double each brace that is meant as text.',
      ru: 'Удвойте фигурные скобки, которые должны остаться текстом.',
    },
  },
  'skill-task-unfilled': {
    severity: 'warning',
    problem: {
      en: '“{name}” in the task is not an input, so none of its placeholders will be filled.',
      ru: '«{name}» в задаче нет среди входных данных, поэтому ни одна подстановка не сработает.',
    },
    remedy: {
      en: 'Add it to input_mapping, or double the braces around it.',
      ru: 'Добавьте его в input_mapping или удвойте скобки вокруг него.',
    },
  },
  'skill-input-unseen': {
    severity: 'warning',
    problem: {
      en: 'The model will not see the input “{name}”, because the task does not name it.',
      ru: 'Модель не увидит «{name}»: в задаче нет такой подстановки.',
    },
    remedy: {
      en: 'Put its name in the task, in braces.',
      ru: 'Впишите это имя в задачу в фигурных скобках.',
    },
  },
  'skill-code-stripped': {
    severity: 'warning',
    problem: {
      en: 'The model will not see the code blocks in the instructions of “{skill}”.',
      ru: 'Модель не увидит блоки кода из инструкций навыка «{skill}».',
    },
    remedy: {
      en: 'If it needs them, set strip_code_blocks to false.',
      ru: 'Если они нужны, задайте strip_code_blocks: false.',
    },
  },
  'skill-sections-filtered': {
    severity: 'warning',
    problem: {
      en: 'The model will not see the sections on passwords and encryption in the instructions of “{skill}”.',
      ru: 'Модель не увидит разделы о паролях и шифровании из инструкций навыка «{skill}».',
    },
    remedy: {
      en: 'If it needs them, set filter_security_terms to false.',
      ru: 'Если они нужны, задайте filter_security_terms: false.',
    },
  },
  'skill-cut': {
    severity: 'warning',
    problem: {
      en: 'The instructions of “{skill}” will be cut at character {limit}.',
      ru: 'Инструкции навыка «{skill}» будут обрезаны на символе {limit}.',
    },
    remedy: {
      en: 'Raise max_instructions_chars, or set it to null.',
      ru: 'Увеличьте max_instructions_chars или задайте null.',
    },
  },
  'skill-schema-ignored': {
    severity: 'warning',
    problem: {
      en: 'output_schema has no effect in the mode “{mode}”.',
      ru: 'В режиме «{mode}» output_schema не действует.',
    },
    remedy: {
      en: 'Use the mode “llm_agent”, or add a structured_output step.',
      ru: 'Выберите режим «llm_agent» или добавьте шаг structured_output.',
    },
  },
  'skill-unpinned': {
    severity: 'warning',
    problem: {
      en: 'The skill {skill} is not pinned, so its owner decides what is downloaded.',
      ru: 'Версия навыка {skill} не закреплена: что будет скачано, решает его владелец.',
    },
    remedy: {
      en: 'Set trust_policy to “sha_pinned”, and give skill_sha256.',
      ru: 'Задайте trust_policy «sha_pinned» и укажите skill_sha256.',
    },
  },
  'skill-pin-missing': {
    severity: 'blocker',
    problem: {
      en: 'trust_policy is “sha_pinned”, but there is no skill_sha256.',
      ru: 'Задан trust_policy «sha_pinned», но нет skill_sha256.',
    },
    remedy: { en: 'Give the SHA-256 of SKILL.md.', ru: 'Укажите SHA-256 файла SKILL.md.' },
  },
  'skill-policy-unknown': {
    severity: 'warning',
    problem: {
      en: 'There is no trust_policy “{policy}”, so the skill is not checked against a pin.',
      ru: 'Значения trust_policy «{policy}» не существует, поэтому версия навыка не проверяется.',
    },
    remedy: { en: 'Use “any” or “sha_pinned”.', ru: 'Укажите «any» или «sha_pinned».' },
  },
} as const satisfies Record<string, FindingWording>;
