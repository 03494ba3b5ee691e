// Which tools a running chain has, and which it hands to the chains within it.
import type { Chain, ChainTool } from '../../chain/chain.ts';
import type { DiscoveredTool } from '../../log/outcome.ts';
import type { ShownFile } from '../run-inputs.ts';

export interface OfferedChain {
  tool: ChainTool;
  /** The tools that the chain which offers it had, apart from its own chains. So no call can lead back to itself. */
  host: ChainTools;
}

export interface ChainTools {
  /** Whether a registered tool may be called. None may below a handoff that inherits no tools. */
  allows: (name: string) => boolean;
  discovered: Map<string, DiscoveredTool>;
  chains: ReadonlyMap<string, OfferedChain>;
  /** How many calls of chain tools it lies in. */
  depth: number;
  /** The attached files that its tools may read. */
  files: readonly ShownFile[];
}

export const allTools = (files: readonly ShownFile[]): ChainTools => ({
  allows: () => true,
  discovered: new Map(),
  chains: new Map(),
  depth: 0,
  files,
});

export function narrowed(tools: ChainTools, keeps: (name: string) => boolean): ChainTools {
  return {
    ...tools,
    allows: (name) => keeps(name) && tools.allows(name),
    discovered: new Map(tools.discovered.entries().filter(([name]) => keeps(name))),
    chains: new Map(tools.chains.entries().filter(([name]) => keeps(name))),
  };
}

export function withOwnChains(host: ChainTools, { tools }: Chain): ChainTools {
  const own = tools.map((tool): [string, OfferedChain] => [tool.name, { tool, host }]);
  return { ...host, chains: new Map([...host.chains, ...own]) };
}

export const lentTo = ({ tool, host }: OfferedChain, caller: ChainTools): ChainTools => ({
  ...narrowed(host, (name) => tool.allowed_tools.includes(name)),
  depth: caller.depth + 1,
  files: caller.files,
});
