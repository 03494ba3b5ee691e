// CARL's own preflight report, under its names, taken through nested chains too.
import { allSteps, type Chain, type Step } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import { needsOf, traitsOf } from '../registry.ts';

type Kind =
  | 'tools'
  | 'mcp_servers'
  | 'skills'
  | 'code_profiles'
  | 'claude_code_clis'
  | 'codex_runtimes'
  | 'decision_credentials';

export type Requirements = Record<`${'required' | 'missing'}_${Kind}`, string[]> & { all_present: boolean };

export interface RequirementPresence {
  findTool: (name: string) => unknown;
  /** What is known to be absent, under the names that the chain gives. */
  absent?: Partial<Record<'servers' | 'skills' | 'programs' | 'keys' | 'codeProfiles', readonly string[]>>;
}

const codexRuntime = 'openai-codex';

const texts = (value: Json | undefined): string[] =>
  [value].flat().filter((item) => typeof item === 'string');

function toolsCalled(step: Step, chain: Chain): string[] {
  const called = traitsOf(step)?.requiresTools ? needsOf(step, chain).tools : undefined;
  return called?.flatMap(({ name, fallback }) => (fallback ? [] : name)) ?? [];
}

export function requirementsOf(chain: Chain, { findTool, absent }: RequirementPresence): Requirements {
  const steps = [...allSteps(chain)];
  const gather = (namesOf: (step: Step, owner: Chain) => string[] | undefined): string[] => [
    ...new Set(steps.flatMap(([step, owner]) => namesOf(step, owner) ?? [])),
  ];
  const chains = [...new Set(steps.map(([, owner]) => owner))];
  const offered = chains.flatMap(({ chain_tools }) => chain_tools);
  const named = new Set([...gather(toolsCalled), ...offered.flatMap(({ allowed_tools }) => allowed_tools)]);
  const tools = [...named.difference(new Set(offered.map(({ name }) => name)))];
  const keys = gather((step, owner) => needsOf(step, owner).decisions?.map((use) => use.keyVariable)).sort();
  const servers = gather((step, owner) => needsOf(step, owner).servers?.map((server) => server.server_name));
  const skills = gather((step, owner) => needsOf(step, owner).skills?.map((skill) => skill.label));
  const profiles = gather((step, owner) => texts(needsOf(step, owner).codeProfile));
  const programsOf = (type: string): string[] =>
    gather((step, owner) =>
      step.step_type === type
        ? needsOf(step, owner).programs?.flatMap((use) => ('words' in use ? use.words.slice(0, 1) : []))
        : [],
    );
  const isLacking = (program: string): boolean => absent?.programs?.includes(program) ?? false;
  const [claudes, codexes] = [programsOf('claude_code'), programsOf('codex')];
  const missing = {
    missing_tools: tools.filter((name) => !findTool(name)),
    missing_mcp_servers: servers.filter((name) => absent?.servers?.includes(name)),
    missing_skills: skills.filter((name) => absent?.skills?.includes(name)),
    missing_code_profiles: profiles.filter((name) => absent?.codeProfiles?.includes(name)),
    missing_claude_code_clis: claudes.filter(isLacking),
    missing_codex_runtimes: codexes.filter(isLacking).map(() => codexRuntime),
    missing_decision_credentials: keys.filter((name) => absent?.keys?.includes(name)),
  };
  return {
    required_tools: tools,
    required_mcp_servers: servers,
    required_skills: skills,
    required_code_profiles: profiles,
    required_claude_code_clis: claudes,
    required_codex_runtimes: codexes.map(() => codexRuntime),
    required_decision_credentials: keys,
    ...missing,
    all_present: Object.values(missing).every((names) => names.length === 0),
  };
}
