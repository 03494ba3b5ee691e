import { resolve } from 'node:path';
import { isLocalFile, isNetworkPath } from '../../../adapters/paths.ts';
import { needsGit } from '../../../adapters/skills/download.ts';
import { isSkillFolder, readSkill } from '../../../adapters/skills/folder.ts';
import { locateSkill } from '../../../adapters/skills/locate.ts';
import { shell } from '../../../adapters/skills/scripts.ts';
import type { Skill, SkillUse } from '../../../engine/ports/skills.ts';
import { chooseScript, cleanSkill } from '../../../engine/skills/manifest.ts';
import { causeOf, RepriseError } from '../../../messages/errors/index.ts';
import { finding } from '../../../messages/findings/index.ts';
import { downloadApprovable, fileApprovable, packagesApprovable } from '../../approvals/approvables.ts';
import type { ApprovalCode, OutsideNotes } from './notes.ts';
import type { Session } from '../../ports/session.ts';
import { literalsOf, type OutsideStep } from '../../approvals/survey.ts';

/** The step that is being checked. */
export interface StepUnderCheck {
  session: Session;
  report: OutsideNotes;
  reach: OutsideStep;
}

export async function checkPython({ session, report, reach }: StepUnderCheck): Promise<void> {
  if (await session.processes.findPython()) return;
  report.say(finding('python-not-installed', { python: session.settings.python ?? 'python3' }), reach.place);
}

/** Says whether it is there. One on a network share is taken on trust, since looking would contact its host. */
export async function checkProgram(
  program: string,
  { session, report, reach }: StepUnderCheck,
): Promise<boolean> {
  if (isNetworkPath(program) || (await session.processes.find(program))) return true;
  report.say(finding('program-not-installed', { program }), reach.place);
  return false;
}

const checkInterpreter = (program: string, site: StepUnderCheck): Promise<unknown> =>
  program === 'python' ? checkPython(site) : checkProgram(program, site);

function checkInstructions(skill: Skill, use: SkillUse, { report, reach }: StepUnderCheck): void {
  const { description, instructions, lostCode, lostSections, isCut } = cleanSkill(skill, use.cleaning);
  report.keepInstructions(use, `${description}\n${instructions}`);
  if (lostCode) report.say(finding('skill-code-stripped', { skill: skill.name }), reach.place);
  if (lostSections) report.say(finding('skill-sections-filtered', { skill: skill.name }), reach.place);
  if (isCut)
    report.say(finding('skill-cut', { skill: skill.name, limit: use.cleaning.maxLength ?? 0 }), reach.place);
}

async function checkScript(skill: Skill, folder: string, use: SkillUse, site: StepUnderCheck): Promise<void> {
  try {
    const script = resolve(folder, chooseScript(skill, use));
    if (!(await isLocalFile(script))) throw new RepriseError('skill-script-missing', { script });
    await checkInterpreter(script.endsWith('.py') ? use.python : shell, site);
  } catch (error) {
    // The other modes go on to the model, which is only a surprise if a script was named.
    const params = causeOf(error);
    if (use.mode === 'script') site.report.say(finding('skill-unusable', params), site.reach.place);
    else if (use.script) site.report.say(finding('skill-script-skipped', params), site.reach.place);
  }
}

/** An input that is a file's path will be copied. Only literals and the run's input are known beforehand. */
async function checkCopies(input: string, { session, report, reach }: StepUnderCheck): Promise<void> {
  const takesInput = reach.needs.references?.some(({ source }) => source === '$outer_context');
  const attached = (session.request.files ?? []).map(({ path }) => path);
  for (const text of [...literalsOf(reach).map((literal) => literal.text), ...(takesInput ? [input] : [])]) {
    if ((await isLocalFile(text)) && !attached.includes(resolve(text)))
      report.ask('approve-copy', fileApprovable(resolve(text)), reach.place);
  }
}

function approvalCode({ mode, sandbox }: SkillUse): ApprovalCode {
  if (mode === 'llm' || sandbox) return 'approve-skill';
  return mode === 'llm_agent' ? 'approve-skill-agent' : 'approve-skill-scripts';
}

async function checkFolder(folder: string, use: SkillUse, site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  // A missing pin is reported by the step.
  const skill = await readSkill(folder, use.pin || null);
  const thing = await session.things.skill(use, folder);
  // What decides how scripts are run is the chain's to choose, so it is shown with the files.
  const choices = Object.entries({
    script_name: use.script,
    python_executable: use.python === 'python' ? null : use.python,
    working_dir: use.workingFolder,
  }).flatMap(([key, value]) => (value && use.mode !== 'llm' ? [`${key}: ${value}`] : []));
  report.ask(
    approvalCode(use),
    { ...thing, details: [...choices, ...thing.details] },
    reach.place,
    skill.name,
  );
  if (use.mode !== 'script') checkInstructions(skill, use, site);
  if (use.mode === 'llm' || use.sandbox) return;
  if (use.mode !== 'llm_agent') await checkScript(skill, folder, use, site);
  else if (skill.scripts.some((script) => script.endsWith('.py'))) await checkInterpreter(use.python, site);
}

export async function checkSkill(use: SkillUse, input: string, site: StepUnderCheck): Promise<void> {
  const { session, report, reach } = site;
  const { source } = use;
  try {
    const folder = await locateSkill(source, session);
    if (source.kind !== 'remote' || isSkillFolder(folder)) await checkFolder(folder, use, site);
    else {
      report.ask('approve-download', downloadApprovable(source), reach.place);
      if (needsGit(source)) await checkProgram('git', site);
    }
  } catch (error) {
    report.say(finding('skill-unusable', causeOf(error)), reach.place);
    if (error instanceof RepriseError && ['skill-not-found', 'skill-package-missing'].includes(error.code))
      report.absent.skills.push(use.label);
  }
  if (use.packages.length > 0) {
    report.ask('approve-packages', packagesApprovable(use), reach.place);
    await checkInterpreter(use.python, site);
  }
  if (use.mode === 'llm_agent') await checkCopies(input, site);
}
