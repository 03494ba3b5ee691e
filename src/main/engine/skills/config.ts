import { z } from 'zod';
import {
  anyObject,
  boolean,
  code,
  dictionary,
  fields,
  idle,
  integer,
  jsonSchema,
  number,
  optional,
  prose,
  reference,
} from '../../chain/fields.ts';
import { llmConfigSchema } from '../../chain/model-settings.ts';
import { skillModes, type SkillUse } from '../ports/skills.ts';
import { labelOf, sourceSchema } from './source.ts';

export const skillConfigSchema = fields(
  {
    skill: sourceSchema,
    task: prose,
    execution_mode: z.enum(skillModes).default('llm'),
    input_mapping: dictionary(reference).default({}),
    output_memory_key: optional(code),
    output_memory_namespace: z.string().default('agent_skill'),
    output_file_key: optional(z.string()),
    llm_config: optional(llmConfigSchema),
    system_prompt_prefix: optional(prose),
    include_skill_description: boolean.default(true),
    strip_code_blocks: boolean.default(true),
    filter_security_terms: boolean.default(true),
    max_instructions_chars: integer().nullable().default(3000),
    script_name: optional(z.string()),
    script_args: dictionary(z.string()).default({}),
    python_executable: z.string().default('python'),
    working_dir: optional(z.string()),
    timeout: number().default(120),
    llm_max_iterations: integer().default(8),
    persist_workspace: boolean.default(false),
    output_capture: z.string().default('both'),
    output_files_glob: z.array(z.string()).default(['*']),
    output_schema: optional(jsonSchema),
    output_schema_strict: boolean.default(true),
    runtime: z.string().default('local'),
    runtime_config: anyObject.default({}),
    extra_pip: z.array(z.string()).default([]),
    trust_policy: z.string().default('any'),
    skill_sha256: optional(z.string()),
    output_key: idle(z.string().default('result')),
    cache_skills: idle(boolean.default(true)),
    skill_cache_dir: idle(optional(z.string())),
  },
  ['skill', 'task', 'execution_mode', 'input_mapping'],
);

export type SkillConfig = z.output<typeof skillConfigSchema>;

const sandboxes = ['docker', 'e2b', 'firejail'];
export const runtimes = ['local', ...sandboxes];
export const networkPolicies = ['none', 'allowlist', 'host'];

export function skillUseOf(config: SkillConfig): SkillUse {
  const sandbox = sandboxes.includes(config.runtime) ? config.runtime : null;
  return {
    source: config.skill,
    label: labelOf(config.skill),
    mode: config.execution_mode,
    pin: config.trust_policy === 'sha_pinned' ? (config.skill_sha256 ?? '').trim().toLowerCase() : null,
    sandbox,
    script: config.script_name || null,
    python: config.python_executable,
    workingFolder: config.working_dir || null,
    // Installing runs the packages' code, which is what a sandbox was meant to contain.
    packages: config.execution_mode === 'llm' || sandbox ? [] : config.extra_pip,
    cleaning: {
      stripCode: config.strip_code_blocks,
      filterSecurity: config.filter_security_terms,
      maxLength: config.max_instructions_chars,
    },
  };
}
