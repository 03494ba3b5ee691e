import type { Json } from '../../chain/json.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import type { HistoryLimits } from '../../log/events.ts';
import type { MemoryJson } from '../../log/memory.ts';
import type { Language } from '../../messages/wording.ts';
import type { FileOptions, GivenFile } from '../files/index.ts';

/** What may change when a run is resumed. */
export interface ResumeChoices {
  toolFiles?: string[];
  /** For `human_input` steps, in order. */
  answers?: string[];
  budget?: RunSetup['budget'];
  baseUrl?: string;
  model?: string;
  /** The name of a saved endpoint. */
  endpoint?: string;
  trust?: boolean;
  force?: boolean;
}

/** Whatever is left out comes from the earlier run, if there is one, else from the chain and the settings. */
export interface RunChoices extends ResumeChoices {
  input?: string;
  /** Each replaces a saved file of the same name. */
  files?: GivenFile[];
  /** False leaves the chain's own files out. */
  savedFiles?: boolean;
  storedFiles?: FileOptions['storedFiles'];
  language?: Language;
  systemPrompt?: string;
  temperature?: number;
  maxTokens?: number;
  /** Laid over the files. */
  memory?: MemoryJson;
  events?: Record<string, Json>;
  failFast?: boolean;
  eager?: boolean;
  historyLimits?: Partial<HistoryLimits>;
}

export interface NewRunRequest extends RunChoices {
  /** An id, a unique name or the path of a chain file. */
  chain: string;
  /** The number of a saved version. By default the newest. */
  version?: number;
  /** The text of an unsaved edit, to use in place of the saved document. */
  draft?: string;
}

export interface RerunRequest extends RunChoices {
  rerun: string;
  /** Today's chain and files, in place of the run's own. */
  latest?: boolean;
  /** Reuse what came before this step. */
  fromStep?: number;
  /** Stop after `fromStep`. */
  only?: boolean;
  draft?: string;
}

export interface ResumeRequest extends ResumeChoices {
  resume: string;
}

/** A chain that is not in the library yet. Its task is `input`, and its files are `files`. */
interface UnsavedRequest extends RunChoices {
  unsaved: string;
}

export type RunRequest = NewRunRequest | UnsavedRequest | RerunRequest | ResumeRequest;
