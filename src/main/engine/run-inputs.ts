import type { Chain } from '../chain/chain.ts';
import { textOrJson } from '../chain/json-text.ts';
import { own, type Json } from '../chain/json.ts';
import type { ModelSettings } from '../chain/model-settings.ts';
import { activePolicy } from '../chain/replan-policy.ts';
import type { HistoryLimits } from '../log/events.ts';
import { Memory, writesOf, type MemoryJson } from '../log/memory.ts';
import type { Language } from '../messages/wording.ts';
import { keepPages, pagesOf, readPageList } from '../reading/pages.ts';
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
  measures?: Measures;
}

/** The task and, after it, a line for each named input. This is what models are shown, and what is searched. */
export function taskText({ input, runtimeInput = {} }: Pick<RunInputs, 'input' | 'runtimeInput'>): string {
  const lines = Object.entries(runtimeInput).map(([name, value]) => `${name}: ${textOrJson(value)}`);
  return lines.length === 0 ? input : `${input.trimEnd()}\n\n${lines.join('\n')}`.trimStart();
}

/** What preflight found out about sizes. The run keeps it, so that it cuts the same parts when it is resumed. */
export interface Measures {
  /** By the name that the chain gives the model. One whose window is unknown is left out. */
  windows: Record<string, number>;
  /** The files' tokens, for each one that is guessed. */
  tokenScale: number;
}

/** A file as steps see it: with only its chosen pages. */
export interface ShownFile extends AttachedFile {
  places: DocumentText['places'];
  tables: DocumentText['tables'];
  /** Of the whole file. */
  pageCount: number;
}

export const pageListFor = ({ pages = {} }: Pick<RunInputs, 'pages'>, name: string): string | undefined =>
  own(pages, name.normalize()) ?? own(pages, name.normalize('NFD'));

/** A list of pages that cannot be read has been refused by preflight. */
export function withChosenPages(inputs: Pick<RunInputs, 'files' | 'pages'>): ShownFile[] {
  return inputs.files.map(({ places = [], tables = [], ...file }) => {
    const pages = pagesOf({ places });
    const whole = { ...file, places, tables, pageCount: pages.length };
    const choice = readPageList(pageListFor(inputs, file.name) ?? '', pages);
    return 'pages' in choice ? keepPages(whole, choice.pages) : whole;
  });
}

export function startingMemory({
  memory = {},
  ...given
}: Pick<RunInputs, 'files' | 'pages' | 'memory'>): Memory {
  const files = withChosenPages(given);
  const input = Object.fromEntries(
    files.flatMap((file) => namesOf(file).map((name) => [name, file.memoryText ?? file.text])),
  );
  return new Memory([...writesOf({ input }), ...writesOf(memory)]);
}

/** Whether a failed step stops the chain. One with a RE-PLAN policy keeps going, so that the policy can act. */
export function failsFast(chain: Chain, { failFast }: Pick<RunInputs, 'failFast'>): boolean {
  return failFast ?? chain.fail_fast ?? !activePolicy(chain);
}
