import { isLocalFolder, isNetworkPath } from '../../../adapters/paths.ts';
import { whyCannotStart } from '../../../adapters/sandbox/index.ts';
import { readSchema } from '../../../engine/json-schema/index.ts';
import type { OwnCommand, ProgramUse } from '../../../engine/ports/programs.ts';
import { causeOf } from '../../../messages/errors/index.ts';
import { finding } from '../../../messages/findings/index.ts';
import { message } from '../../../messages/index.ts';
import type { App } from '../../app.ts';
import { useFor } from '../../approvals/programs.ts';
import type { StepUnderCheck } from './check-skill.ts';

const approvalCodes = {
  command: 'approve-command',
  shell: 'approve-script',
  agent: 'approve-coding-agent',
} as const;

/** A sandbox that has started once will do so again, and preflight is asked at every change of a form. */
const withSandbox = new WeakSet<App>();

export async function checkSandbox({ app, notes, programs }: StepUnderCheck): Promise<boolean> {
  const cause = withSandbox.has(app) ? undefined : await whyCannotStart(programs.runInSandbox);
  if (cause === undefined) withSandbox.add(app);
  else notes.say(finding('sandbox-cannot-start', { cause }));
  return cause === undefined;
}

async function checkOwnCommands({ step, notes, programs }: StepUnderCheck): Promise<OwnCommand[]> {
  const { commands: ids = [] } = step.needs;
  if (ids.length === 0) return [];
  try {
    const commands = await programs.ownCommands();
    for (const id of ids) {
      const command = commands.find((each) => each.id === id);
      const { fault } = command ? await readSchema(command.parameters) : {};
      if (!command) notes.say(finding('own-command-not-defined', { id }));
      if (fault)
        notes.say(
          finding('own-commands-unusable', { cause: message('own-command-schema-invalid', { id, fault }) }),
        );
    }
    return commands;
  } catch (error) {
    notes.say(finding('own-commands-unusable', causeOf(error)));
    return [];
  }
}

async function checkUse(use: ProgramUse, { notes, programs }: StepUnderCheck): Promise<void> {
  const [program = ''] = use.words;
  const found = await programs.find(use);
  if (found) notes.ask(approvalCodes[use.kind], found.request);
  else {
    notes.say(finding('program-not-installed', { program }));
    notes.lack('programs', program);
  }
  const folder = use.folder && programs.fullPath(use.folder);
  if (folder && !isNetworkPath(folder) && !(await isLocalFolder(folder)))
    notes.say(finding('program-folder-not-found', { folder }));
}

export async function checkPrograms(canAsk: boolean, checked: StepUnderCheck): Promise<void> {
  const { step, notes, programs } = checked;
  const { programs: needs = [], codeProfile, confirms } = step.needs;
  const commands = await checkOwnCommands(checked);
  for (const use of needs.flatMap((need) => useFor(need, commands) ?? [])) await checkUse(use, checked);
  if (confirms && !programs.isTrusted)
    notes.say(
      finding(canAsk ? 'program-will-ask' : 'program-cannot-ask', {
        step: step.place.path ?? step.place.step,
      }),
    );
  if (codeProfile && !(await checkSandbox(checked))) notes.lack('codeProfiles', codeProfile);
}
