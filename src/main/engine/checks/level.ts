import type { Chain } from '../../chain/chain.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import type { NamedInput } from '../../chain/named-inputs.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { ToolInfo } from '../ports/tools.ts';
import type { IsAncestor } from './ancestry.ts';
import type { Outline, StepPosition } from './outline.ts';

export interface Address {
  namespace: string;
  key: string;
}

/** What a chain starts with: from the run if it is the top one, else from the step that runs it. */
export interface CheckSurroundings {
  /** The value of `$outer_context`. Undefined in a chain that is called as a tool. */
  input: Json | undefined;
  /** The values of the named inputs, and all those that the top chain asks for. */
  named: { values: JsonObject | undefined; declared: readonly NamedInput[] };
  events: ReadonlySet<string>;
  /** Whether the run has been sent that event from outside, or will wait for it. A wait at any depth gets it. */
  canReceive: (name: string) => boolean;
  eager: boolean;
  hasInMemory: (address: Address) => boolean;
  findTool: (name: string) => ToolInfo | undefined;
  /** What it means that `findTool` does not know a name. */
  otherTools: 'none' | 'possible' | 'withheld';
}

/** One chain under check, with all that is known of it. */
export interface CheckedLevel extends CheckSurroundings {
  chain: Chain;
  outline: Outline;
  isAncestor: IsAncestor;
  /** The steps that may write each memory key, earliest first, by `addressKey`. */
  writers: ReadonlyMap<string, StepPosition[]>;
  /** The numbers that added steps can get: above the first, and up to the second. */
  addedNumbers: [number, number];
  /** The first wave that discovers tools. */
  discoveryWave: number;
  /** The first wave that calls a tool, and so may emit an event. */
  toolWave: number;
  /** The events that a step waits for. */
  awaited: ReadonlySet<string>;
}

/** A finding of a check that looks at many steps at once, with the one that it concerns. */
export type PlacedFinding = [finding: Finding, place?: StepPosition];

/** A namespace may hold a dot, so the two parts cannot just be joined. */
export const addressKey = ({ namespace, key }: Address): string =>
  `${namespace.length}:${namespace}.${namespace === 'input' ? key.normalize() : key}`;

export const addressText = ({ namespace, key }: Address): string => `$memory.${namespace}.${key}`;
