import type { Chain } from '../chain/chain.ts';
import type { Json } from '../chain/json.ts';
import type { ModelSettings } from '../chain/model-settings.ts';
import { activePolicy } from '../chain/replan-policy.ts';
import type { HistoryLimits } from '../log/events.ts';
import { Memory, writesOf, type MemoryJson } from '../log/memory.ts';
import type { Language } from '../messages/wording.ts';
import type { DocumentText } from '../reading/places.ts';
import type { RunSettings } from './run-settings.ts';

/** The files of an old run, or of another program's, have no places or tables. */
export interface AttachedFile extends Partial<DocumentText> {
  name: string;
  /** The name of the chain's file that it takes the place of. `$memory.input` reads it by both. */
  standsFor?: string;
  /** What models are shown. Empty for a picture. */
  text: string;
  /** What `memory.input` holds, if that is not `text`: the markup of HTML and RTF, or a picture's label. */
  memoryText?: string;
  /** A picture, as a `data:` URL. */
  imageUrl?: string;
}

/** The names by which steps may read a file. */
export const namesOf = ({ name, standsFor }: Pick<AttachedFile, 'name' | 'standsFor'>): string[] =>
  standsFor === undefined ? [name] : [name, standsFor];

export const defaultTemperature = 0.7;

/** Everything that a run is given besides its chain. */
export interface RunInputs extends RunSettings {
  input: string;
  files: AttachedFile[];
  language: Language;
  /** Empty for none. */
  systemPrompt: string;
  model: ModelSettings;
  /** Laid over the files. */
  memory?: MemoryJson;
  /** Emitted before the start. */
  events?: Record<string, Json>;
  historyLimits?: HistoryLimits;
}

export function startingMemory({ files, memory = {} }: Pick<RunInputs, 'files' | 'memory'>): Memory {
  const input = Object.fromEntries(
    files.flatMap((file) => namesOf(file).map((name) => [name, file.memoryText ?? file.text])),
  );
  return new Memory([...writesOf({ input }), ...writesOf(memory)]);
}

/** Whether a failed step stops the chain. One with a RE-PLAN policy keeps going, so that the policy can act. */
export function failsFast(chain: Chain, { failFast }: Pick<RunInputs, 'failFast'>): boolean {
  return failFast ?? chain.fail_fast ?? !activePolicy(chain);
}
