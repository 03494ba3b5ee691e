import { resolve } from 'node:path';
import { isLocalFile, isNetworkPath } from '../../../adapters/paths.ts';
import { needsGit } from '../../../adapters/skills/download.ts';
import { isSkillFolder, readSkill } from '../../../adapters/skills/folder.ts';
import { interpreterOf } from '../../../adapters/skills/interpreter.ts';
import { locateSkill } from '../../../adapters/skills/locate.ts';
import type { Skill, SkillUse } from '../../../engine/ports/skills.ts';
import { chooseScript, cleanSkill } from '../../../engine/skills/manifest.ts';
import { causeOf, RepriseError } from '../../../messages/errors/index.ts';
import { finding } from '../../../messages/findings/index.ts';
import {
  downloadApprovable,
  fileApprovable,
  packagesApprovable,
  type ChainApprovables,
} from '../../approvals/approvables.ts';
import type { Processes } from '../../../adapters/processes/index.ts';
import type { App } from '../../app.ts';
import type { OpenPrograms } from '../../ports/programs.ts';
import { readToolSettings, skillDownloads } from '../../tools/settings.ts';
import type { ApprovalCode, StepNotes } from './notes.ts';
import { literalsOf, type OutsideStep } from '../../approvals/survey.ts';

export interface StepUnderCheck {
  app: App;
  step: OutsideStep;
  notes: StepNotes;
  approvables: ChainApprovables;
  processes: Processes;
  programs: OpenPrograms;
}

/** What the run is given, as far as a skill could copy it. */
export interface RunMaterial {
  input: string;
  files: readonly { path?: string | null }[];
}

export async function checkPython({ app, processes, notes }: StepUnderCheck): Promise<void> {
  if (await processes.findPython()) return;
  notes.say(finding('python-not-installed', { python: readToolSettings(app).python ?? 'python3' }));
}

/** Says whether it is there. One on a network share is taken on trust, since looking would contact its host. */
export async function checkProgram(program: string, { processes, notes }: StepUnderCheck): Promise<boolean> {
  if (isNetworkPath(program) || (await processes.find(program))) return true;
  notes.say(finding('program-not-installed', { program }));
  return false;
}

const checkInterpreter = (program: string, checked: StepUnderCheck): Promise<unknown> =>
  program === 'python' ? checkPython(checked) : checkProgram(program, checked);

function checkInstructions(skill: Skill, use: SkillUse, { notes }: StepUnderCheck): void {
  const { description, instructions, lostCode, lostSections, isCut } = cleanSkill(skill, use.cleaning);
  notes.keepInstructions(use, `${description}\n${instructions}`);
  if (lostCode) notes.say(finding('skill-code-stripped', { skill: skill.name }));
  if (lostSections) notes.say(finding('skill-sections-filtered', { skill: skill.name }));
  if (isCut) notes.say(finding('skill-cut', { skill: skill.name, limit: use.cleaning.maxLength ?? 0 }));
}

async function checkScript(
  skill: Skill,
  folder: string,
  use: SkillUse,
  checked: StepUnderCheck,
): Promise<void> {
  try {
    const script = resolve(folder, chooseScript(skill, use));
    if (!(await isLocalFile(script))) throw new RepriseError('skill-script-missing', { script });
    const [program] = await interpreterOf(script, use.python);
    await checkInterpreter(program, checked);
  } catch (error) {
    // The other modes go on to the model, which is only a surprise if a script was named.
    const params = causeOf(error);
    if (use.mode === 'script') checked.notes.say(finding('skill-unusable', params));
    else if (use.script) checked.notes.say(finding('skill-script-skipped', params));
  }
}

/** An input that is a file's path will be copied. Only literals and the run's input are known beforehand. */
async function checkCopies({ input, files }: RunMaterial, { notes, step }: StepUnderCheck): Promise<void> {
  const takesInput = step.needs.references?.some(({ source }) => source === '$outer_context');
  const attached = files.map(({ path }) => path);
  for (const text of [...literalsOf(step).map((literal) => literal.text), ...(takesInput ? [input] : [])]) {
    if ((await isLocalFile(text)) && !attached.includes(resolve(text)))
      notes.ask('approve-copy', fileApprovable(resolve(text)));
  }
}

function approvalCode({ mode, sandbox }: SkillUse): ApprovalCode {
  if (mode === 'llm' || sandbox) return 'approve-skill';
  return mode === 'llm_agent' ? 'approve-skill-agent' : 'approve-skill-scripts';
}

async function checkFolder(folder: string, use: SkillUse, checked: StepUnderCheck): Promise<void> {
  const { approvables, notes } = checked;
  // A missing pin is reported by the step.
  const skill = await readSkill(folder, { ...use, pin: use.pin || null });
  const request = await approvables.skill(use, folder);
  // What decides how scripts are run is the chain's to choose, so it is shown with the files.
  const choices = Object.entries({
    script_name: use.script,
    python_executable: use.python === 'python' ? null : use.python,
    working_dir: use.workingFolder,
  }).flatMap(([key, value]) => (value && use.mode !== 'llm' ? [`${key}: ${value}`] : []));
  notes.ask(approvalCode(use), { ...request, details: [...choices, ...request.details] }, skill.name);
  if (use.mode !== 'script') checkInstructions(skill, use, checked);
  if (use.mode === 'llm' || use.sandbox) return;
  if (use.mode !== 'llm_agent') await checkScript(skill, folder, use, checked);
  else if (skill.scripts.some((script) => script.endsWith('.py')))
    await checkInterpreter(use.python, checked);
}

export async function checkSkill(
  use: SkillUse,
  material: RunMaterial,
  checked: StepUnderCheck,
): Promise<void> {
  const { app, processes, notes } = checked;
  const { source } = use;
  try {
    const folder = await locateSkill(source, { processes, downloads: skillDownloads(app) });
    if (source.kind !== 'remote' || isSkillFolder(folder)) await checkFolder(folder, use, checked);
    else {
      notes.ask('approve-download', downloadApprovable(source));
      if (needsGit(source)) await checkProgram('git', checked);
    }
  } catch (error) {
    notes.say(finding('skill-unusable', causeOf(error)));
    if (error instanceof RepriseError && ['skill-not-found', 'skill-package-missing'].includes(error.code))
      notes.lack('skills', use.label);
  }
  if (use.packages.length > 0) {
    notes.ask('approve-packages', packagesApprovable(use));
    await checkInterpreter(use.python, checked);
  }
  if (use.mode === 'llm_agent') await checkCopies(material, checked);
}
