import type { ChatMessage } from '../../log/chat.ts';
import type { Language } from '../../messages/wording.ts';
import { shownFolders, type Skill, type Workspace } from '../ports/skills.ts';
import { fillTemplate, UnknownName } from '../python/format.ts';
import { jsonText } from '../python/text.ts';
import { skillUseOf, type SkillConfig } from './config.ts';
import { cleanSkill } from './manifest.ts';

export const wordings = {
  en: {
    skill: 'Do the task with the skill',
    tools: 'Tools that the skill suggests:',
    instructions: "The skill's instructions:",
    cut: '[The instructions go on, but were cut here.]',
    output: "The skill's script has been run. It printed:",
    error: "The skill's script gave no output, only this:",
    workspace:
      `Your input files are in ${shownFolders.in}. Put the files that you make in ${shownFolders.out}. ` +
      'A script knows these folders only through its arguments, so pass paths that way. ' +
      'When the task is done, reply with the answer and call no function.',
    files: 'Input files:',
    inputs: 'Inputs:',
    schema: 'The answer must be JSON alone, and fit this JSON Schema:',
  },
  ru: {
    skill: 'Выполни задачу с помощью навыка',
    tools: 'Инструменты, которые советует навык:',
    instructions: 'Инструкции навыка:',
    cut: '[Инструкции длиннее, но здесь они обрезаны.]',
    output: 'Скрипт навыка уже запущен. Он вывел:',
    error: 'Скрипт навыка не дал результата, только это сообщение:',
    workspace:
      `Входные файлы лежат в ${shownFolders.in}. Созданные файлы клади в ${shownFolders.out}. ` +
      'Скрипт узнаёт об этих папках только из аргументов, поэтому передавай пути через них. ' +
      'Когда задача выполнена, напиши ответ и не вызывай функций.',
    files: 'Входные файлы:',
    inputs: 'Входные данные:',
    schema: 'Ответ должен состоять только из JSON и соответствовать этой JSON Schema:',
  },
} satisfies Record<Language, Record<string, string>>;

const paragraphs = (...texts: (string | false | null)[]): string => texts.filter(Boolean).join('\n\n');

/** At a name that is no input, the whole task stays as written. That is how JSON survives in a task. */
export function fillTask(task: string, inputs: Record<string, string>): string {
  try {
    return fillTemplate(task, inputs);
  } catch (error) {
    if (error instanceof UnknownName) return task;
    throw error;
  }
}

export function skillMessages(
  skill: Skill,
  config: SkillConfig,
  { language, task, addition = '' }: { language: Language; task: string; addition?: string },
): ChatMessage[] {
  const wording = wordings[language];
  const { description, instructions, isCut } = cleanSkill(skill, skillUseOf(config).cleaning);
  const system = paragraphs(
    config.system_prompt_prefix,
    `${wording.skill} "${skill.name}".`,
    config.include_skill_description && description,
    skill.allowedTools.length > 0 && `${wording.tools} ${skill.allowedTools.join(', ')}`,
    instructions && `${wording.instructions}\n${instructions}`,
    isCut && wording.cut,
  );
  return [
    { role: 'system', content: [system] },
    { role: 'user', content: [paragraphs(task, addition)] },
  ];
}

export function describeWorkspace(
  { inputs, files }: Workspace,
  config: SkillConfig,
  language: Language,
): string {
  const wording = wordings[language];
  const list = (heading: string, items: string[]): string | false =>
    items.length > 0 && [heading, ...items].join('\n- ');
  return paragraphs(
    wording.workspace,
    list(
      wording.files,
      files.map((name) => `${shownFolders.in}/${name}`),
    ),
    list(
      wording.inputs,
      Object.entries(inputs).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : [])),
    ),
    config.output_schema && `${wording.schema}\n${jsonText(config.output_schema)}`,
  );
}
