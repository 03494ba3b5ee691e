// What preflight can say of a skill step without looking at the skill.
import type { JsonObject } from '../../chain/json.ts';
import { causeOf } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { checkLiterals } from '../mcp-server.ts';
import { templateFault, templateNames, UnknownName } from '../python/format.ts';
import { isTruthy, resultText } from '../python/text.ts';
import { walkPath } from '../references.ts';
import { networkPolicies, runtimes, skillUseOf, type SkillConfig } from './config.ts';

/** The faults that fail the step in every mode. */
export function runtimeFaults({ runtime, runtime_config }: SkillConfig): Finding[] {
  const network = runtime_config.network === undefined ? 'none' : resultText(runtime_config.network);
  return [
    ...(runtimes.includes(runtime) ? [] : [finding('skill-runtime-unknown', { runtime })]),
    ...(networkPolicies.includes(network) ? [] : [finding('skill-network-unknown', { network })]),
  ];
}

function checkTask({ task, input_mapping, execution_mode: mode }: SkillConfig): Finding[] {
  // The task is filled only for a model.
  if (mode === 'script') return [];
  const inputs = Object.keys(input_mapping);
  const fault = templateFault(task, inputs);
  if (fault instanceof UnknownName) {
    // JSON in a task without inputs is meant to stay as it is.
    const isIntended = inputs.length === 0 && !/^[\p{L}\p{N}_]+$/u.test(fault.field);
    return isIntended ? [] : [finding('skill-task-unfilled', { name: fault.field })];
  }
  if (fault)
    return [finding(mode === 'hybrid' ? 'skill-fallback-invalid' : 'skill-task-invalid', causeOf(fault))];
  const named = new Set(templateNames(task));
  const unseen = mode === 'llm' ? inputs.filter((name) => !named.has(name)) : [];
  return unseen.map((name) => finding('skill-input-unseen', { name }));
}

/** `step` is as it was written, since only a remote source keeps its digests. */
export function checkUnusedDigests({ skill }: SkillConfig, step: JsonObject): Finding[] {
  const isGiven = isTruthy(walkPath(step, ['step_config', 'skill', 'sha256']) ?? null);
  return isGiven && skill.kind !== 'remote'
    ? [finding('key-unknown', { key: 'step_config.skill.sha256' })]
    : [];
}

export function checkSkillStep(config: SkillConfig): Finding[] {
  const { source, label, mode, sandbox, pin } = skillUseOf(config);
  const { network } = config.runtime_config;
  const runsScripts = mode !== 'llm';
  const isPinned = pin !== null || label.includes('#sha256=') || 'sha256' in source;
  return [
    ...runtimeFaults(config),
    ...checkTask(config),
    ...checkLiterals(config.script_args, 'script_args', 'input_mapping'),
    runsScripts && sandbox !== null && finding('skill-sandbox-missing', { runtime: sandbox }),
    runsScripts &&
      config.runtime === 'local' &&
      (network === 'none' || network === 'allowlist') &&
      finding('skill-network-unenforced', { network }),
    config.output_schema !== null && mode !== 'llm_agent' && finding('skill-schema-ignored', { mode }),
    source.kind === 'remote' && !isPinned && finding('skill-unpinned', { skill: label }),
    pin === '' && finding('skill-pin-missing'),
    !['any', 'sha_pinned'].includes(config.trust_policy) &&
      finding('skill-policy-unknown', { policy: config.trust_policy }),
  ].filter((each) => each !== false);
}
