import type { z } from 'zod';
import type { Chain, Step } from '../../chain/chain.ts';
import { fields } from '../../chain/fields.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { historyEntry } from '../history-entry.ts';
import { shownFolders } from '../ports/skills.ts';
import { jsonText, pythonText, strip } from '../python/text.ts';
import { agentFunctions, runAgent } from '../skills/agent.ts';
import { checkSkillStep, checkUnusedDigests, runtimeFaults } from '../skills/check.ts';
import { skillConfigSchema, skillUseOf, type SkillConfig } from '../skills/config.ts';
import { reach, type SkillJob, type SkillProduct } from '../skills/job.ts';
import { runHybrid, runLlm, runScriptAlone, runSubagent } from '../skills/modes.ts';
import type { StepContext } from '../step-context.ts';
import type { RequestNeed, StepType } from '../step-type.ts';

const schema = fields({ step_config: skillConfigSchema });
type Own = z.output<typeof schema>;
type Output = { part: 'result' | 'file' | 'workspace'; namespace: string; key: string };

const modes = {
  llm: runLlm,
  script: runScriptAlone,
  hybrid: runHybrid,
  subagent: runSubagent,
  llm_agent: runAgent,
};

/** A longer text is no path on any system. */
const longestPath = 4096;

function requestsOf(config: SkillConfig, chain: Chain): RequestNeed[] {
  const mode = config.execution_mode;
  if (mode === 'script') return [];
  const isAgent = mode === 'llm_agent';
  const most = isAgent ? Math.max(config.llm_max_iterations, 0) : 1;
  const shown = Object.entries(config.input_mapping).filter(
    ([name]) => isAgent || config.task.includes(`{${name}`),
  );
  const functions = isAgent ? JSON.stringify(agentFunctions) + jsonText(config.output_schema) : '';
  return [
    {
      least: mode === 'hybrid' ? 0 : Math.min(most, 1),
      most,
      settings: [config.llm_config, chain.default_llm_config],
      text: [config.system_prompt_prefix, config.task, functions].join('\n'),
      references: shown.map(([, source]) => source),
      ownReplies: Math.max(most - 1, 0),
      skill: skillUseOf(config),
    },
  ];
}

/** Each memory key that the step may write, with the part of its product that goes there. */
function outputsOf({ title, own: { step_config: config } }: Step<Own>): Output[] {
  const { output_memory_key: resultKey, output_file_key: fileKey } = config;
  const persists = config.execution_mode === 'llm_agent' && config.persist_workspace;
  const outputs: (Output | false)[] = [
    persists && { part: 'workspace', namespace: 'agent_skill', key: `${resultKey || title}_workspace` },
    !!resultKey && { part: 'result', namespace: config.output_memory_namespace, key: resultKey },
    !!fileKey && { part: 'file', namespace: 'agent_skill', key: fileKey },
  ];
  return outputs.filter((output) => output !== false);
}

async function startJob(config: SkillConfig, context: StepContext): Promise<SkillJob> {
  const [fault] = runtimeFaults(config);
  if (fault) throw new RepriseError(fault);
  const inputs = Object.fromEntries(
    Object.entries(config.input_mapping).map(([name, source]) => [
      name,
      pythonText(context.resolve(source) ?? ''),
    ]),
  );
  const use = skillUseOf(config);
  const { source, packages } = use;
  const skill = await reach({ use, context }, ['load', { source }], (port, signal) => port.load(use, signal));
  if (packages.length > 0) {
    await reach({ use, context }, ['install', { packages }], (port, signal) =>
      port.installPackages(use, signal).then(() => null),
    );
  }
  return { config, use, skill, inputs, context };
}

/** A result that is a path names the step's file. One in the model's workspace has been made real already. */
async function fileOf(job: SkillJob, product: SkillProduct): Promise<string | undefined> {
  const path = strip(product.result);
  if (!job.config.output_file_key || !path) return product.file;
  if (product.file && path.startsWith(`${shownFolders.out}/`)) return product.file;
  const isPath =
    /^\.?\//.test(path) ||
    (path.length <= longestPath && (await reach(job, ['find path', { path }], (port) => port.exists(path))));
  return isPath ? path : product.file;
}

export const agentSkillStep: StepType<Own> = {
  traits: {
    family: 'outside',
    stores: { keyIn: 'output_memory_key', namespaceIn: 'output_memory_namespace' },
  },
  blank: () => ({ step_config: { skill: '', task: '' } }),
  schema,

  needs(step, chain) {
    const config = step.own.step_config;
    return {
      skills: [skillUseOf(config)],
      references: Object.entries(config.input_mapping).map(([name, source]) => ({
        key: `input_mapping.${name}`,
        source,
      })),
      writes: outputsOf(step).map(({ namespace, key }) => ({ action: 'write', namespace, key })),
      requests: requestsOf(config, chain),
    };
  },

  check: (step) => [
    ...checkSkillStep(step.own.step_config),
    ...checkUnusedDigests(step.own.step_config, step.json),
  ],

  async run(step, context) {
    const job = await startJob(step.own.step_config, context);
    const { skill, use } = job;
    const product = await modes[use.mode](job);
    const { result, data, workspace } = product;
    const values = { result: strip(result), file: await fileOf(job, product), workspace };
    return {
      result,
      data: { skill_name: skill.name, execution_mode: use.mode, ...data },
      entry: historyEntry(step, 'en', { label: `skill:${skill.name}`, body: result }),
      changes: outputsOf(step).flatMap(({ part, namespace, key }) => {
        const value = values[part];
        return value ? [{ action: 'write', namespace, key, value }] : [];
      }),
    };
  },
};
