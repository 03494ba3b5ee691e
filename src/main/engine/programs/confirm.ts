// An approval cannot cover what arrives during the run, so a start that could turn it into code is asked about.
import type { Step } from '../../chain/chain.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { isYes } from '../ports/person.ts';
import type { ProgramJob, ProgramUse } from '../ports/programs.ts';
import type { StepContext } from '../step-context.ts';
import { commandLine, programName, valueText, withNothingHidden } from './words.ts';

const interpreter = /^(sh|bash|zsh|dash|env|python.*|node|perl|ruby|pwsh|powershell|cmd)(\.(exe|cmd|bat))?$/i;

export const isInterpreter = (program: string): boolean => interpreter.test(programName(program));

const wording = {
  en: {
    prompt: 'Start this program? It acts with your rights, and some of what it is given came from this run.',
    command: 'Command',
    stdin: 'Standard input',
    folder: 'Folder',
    file: 'File',
  },
  ru: {
    prompt:
      'Запустить эту программу? Она действует с вашими правами, а часть её данных появилась в ходе этого запуска.',
    command: 'Команда',
    stdin: 'Стандартный ввод',
    folder: 'Папка',
    file: 'Файл',
  },
};

/** Throws unless the person says yes. */
export async function confirmStart(
  step: Step,
  use: ProgramUse,
  job: ProgramJob,
  context: StepContext,
): Promise<void> {
  const { programs, person } = context.ports;
  if (programs.isTrusted) return;
  const { file, folder } = await programs.admit(use);
  const words = wording[context.inputs.language];
  const files =
    job.files?.inputs.map(({ path, value }) => [`${words.file} ${path}`, valueText(value)] as const) ?? [];
  const shown = [
    [words.command, commandLine([file, ...job.args])],
    [words.stdin, job.stdin],
    [words.folder, folder ?? ''],
    ...files,
  ] as const;
  const question = {
    step_number: step.number,
    step_title: step.title,
    prompt: words.prompt,
    shown: Object.fromEntries(
      shown.flatMap(([name, text]) => (text ? [[withNothingHidden(name), withNothingHidden(text)]] : [])),
    ),
    min_length: 0,
    max_length: 100,
    sensitive: false,
    confirms: true as const,
  };
  const name = programName(file);
  await context.perform({ kind: 'confirmation', name, request: question }, async (signal) => {
    const answer = await person.ask({ ...question, request_id: crypto.randomUUID(), deadline: null }, signal);
    if (!answer) throw new RepriseError('program-unconfirmed', { name });
    if (!isYes(answer.value)) throw new RepriseError('program-declined', { name });
    return answer;
  });
}
