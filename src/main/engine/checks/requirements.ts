// CARL's own preflight report, under its names, taken through nested chains too.
import { objectOrEmpty } from '../../chain/care.ts';
import { allSteps, type Chain, type Step } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import { needsOf, traitsOf } from '../registry.ts';

type Kind = 'tools' | 'mcp_servers' | 'skills' | 'code_profiles';

export type Requirements = Record<`${'required' | 'missing'}_${Kind}`, string[]> & { all_present: boolean };

export interface RequirementPresence {
  findTool: (name: string) => unknown;
  /** The servers and skills that are known to be absent, under the names of the `required_` lists. */
  absent?: { servers: readonly string[]; skills: readonly string[] };
}

const texts = (value: Json | undefined): string[] =>
  [value].flat().filter((item) => typeof item === 'string');

const configValue = (step: Step, key: string | undefined): string[] =>
  key ? texts(objectOrEmpty(step.json.step_config)[key]) : [];

function toolsCalled(step: Step, { chain_tools }: Chain): string[] {
  const names = configValue(step, traitsOf(step)?.requiredToolsIn);
  return names.filter((name) => !chain_tools.some((offered) => offered.name === name));
}

function toolsOfChainTools({ document: { chain_tools } }: Chain): string[] {
  return Array.isArray(chain_tools)
    ? chain_tools.flatMap((each) => texts(objectOrEmpty(each).allowed_tools))
    : [];
}

export function requirementsOf(chain: Chain, { findTool, absent }: RequirementPresence): Requirements {
  const steps = [...allSteps(chain)];
  const gather = (namesOf: (step: Step, owner: Chain) => string[] | undefined): string[] => [
    ...new Set(steps.flatMap(([step, owner]) => namesOf(step, owner) ?? [])),
  ];
  const chains = [...new Set(steps.map(([, owner]) => owner))];
  const tools = [...new Set([...gather(toolsCalled), ...chains.flatMap(toolsOfChainTools)])];
  const servers = gather((step, owner) => needsOf(step, owner).servers?.map((server) => server.server_name));
  const skills = gather((step, owner) => needsOf(step, owner).skills?.map((skill) => skill.label));
  const profiles = gather((step) => (step.step_type === 'code' ? configValue(step, 'runtime_profile') : []));
  const missing = {
    missing_tools: tools.filter((name) => !findTool(name)),
    missing_mcp_servers: servers.filter((name) => absent?.servers.includes(name)),
    missing_skills: skills.filter((name) => absent?.skills.includes(name)),
    missing_code_profiles: profiles,
  };
  return {
    required_tools: tools,
    required_mcp_servers: servers,
    required_skills: skills,
    required_code_profiles: profiles,
    ...missing,
    all_present: Object.values(missing).every((names) => names.length === 0),
  };
}
