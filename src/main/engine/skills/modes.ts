// The modes that run at most one script and make at most one request.
import type { JsonObject } from '../../chain/json.ts';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { ScriptRun } from '../ports/skills.ts';
import { strip } from '../python/text.ts';
import { ask, reach, type SkillJob, type SkillProduct } from './job.ts';
import { chooseScript } from './manifest.ts';
import { fillTask, skillMessages, wordings } from './prompt.ts';

async function askOnce(job: SkillJob, addition?: string): Promise<string> {
  const { skill, config, inputs, context } = job;
  const task = fillTask(config.task, inputs);
  const messages = skillMessages(skill, config, { language: context.inputs.language, task, addition });
  return (await ask(job, { purpose: message('answer'), messages })).text;
}

/** `vet` runs inside the effect, so a run that it refuses is repeated when the chain is resumed. */
async function runScript(job: SkillJob, vet?: (run: ScriptRun, script: string) => void): Promise<ScriptRun> {
  const { config, use, skill, inputs } = job;
  const script = chooseScript(skill, use);
  const named = new Map([...Object.entries(inputs), ...Object.entries(config.script_args)]);
  const args = [...named].flatMap(([key, value]) => [`--${key}`, value]);
  return reach(job, ['script', { script, args }], async (port, signal) => {
    const run = await port.runScript(use, { script, args, timeout: config.timeout }, signal);
    vet?.(run, script);
    return run;
  });
}

async function tryScript(job: SkillJob): Promise<ScriptRun & { failure: { script_error?: string } }> {
  try {
    return { ...(await runScript(job)), failure: {} };
  } catch (error) {
    job.context.signal.throwIfAborted();
    return { stdout: '', stderr: '', code: 0, failure: { script_error: messageOf(error) } };
  }
}

export async function runLlm(job: SkillJob): Promise<SkillProduct> {
  return { result: await askOnce(job), data: {} };
}

export async function runScriptAlone(job: SkillJob): Promise<SkillProduct> {
  const run = await runScript(job, ({ code, stdout, stderr }, script) => {
    const lastWords = strip(stderr || stdout).slice(-2000);
    if (code !== 0)
      throw new RepriseError('process-exited', {
        who: message('the-script', { name: script }),
        code: String(code),
        ending: lastWords ? `: ${lastWords}` : '.',
      });
  });
  return { result: run.stdout, data: { stderr: run.stderr, returncode: run.code } };
}

export async function runHybrid(job: SkillJob): Promise<SkillProduct> {
  const { stdout, stderr, code, failure } = await tryScript(job);
  if (code === 0 && strip(stdout)) return { result: stdout, data: { script_used: true, stderr } };
  return { result: await askOnce(job), data: { llm_fallback: true, ...failure } };
}

export async function runSubagent(job: SkillJob): Promise<SkillProduct> {
  const { stdout, stderr, code, failure } = await tryScript(job);
  const wording = wordings[job.context.inputs.language];
  const data: JsonObject = { ...failure, ...(code !== 0 && { script_returncode: code }) };
  const output = strip(stdout);
  if (output) {
    const result = await askOnce(job, `${wording.output}\n${output}`);
    return { result, data: { script_used: true, script_chars: Array.from(output).length, ...data } };
  }
  const error = failure.script_error ?? strip(stderr);
  if (!error) return { result: await askOnce(job), data };
  return { result: await askOnce(job, `${wording.error}\n${error}`), data: { llm_fallback: true, ...data } };
}
