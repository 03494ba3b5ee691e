import type { JsonObject } from '../../chain/json.ts';
import type { RunInputs } from '../../engine/run-inputs.ts';
import type { Finding } from '../../messages/findings/index.ts';

/** A file as it was given. Its text is in the run's inputs, and its bytes are the blob `sha256`. */
export interface RunFile {
  name: string;
  standsFor?: string;
  path: string | null;
  sha256: string;
  sizeBytes: number;
  kind: string;
  /** Whether it is one of the chain's own, or was attached for the run. */
  origin?: 'saved' | 'run';
  encoding?: string;
}

/** What holds only on the machine where the user gave it, and so is never exported. */
export interface LocalSetup {
  endpoint?: { baseUrl: string; name?: string; id?: string };
  /** The models and tools that took the place of those that the chain names. */
  standIns?: Record<'models' | 'tools', { from: string; to: string }[]>;
  toolFiles: string[];
  trust: boolean;
  force: boolean;
  /** Kept for a resume, unless one of them may be a secret. */
  answers: string[];
  /** How many questions had been settled when `answers` were given. */
  askedBefore: number;
}

/** All that a run was given. Libraries store this shape, so it may gain optional keys and nothing else. */
export interface RunSetup {
  /** The chain's document. Null for an imported run that came without one. */
  chainText: string | null;
  inputs: RunInputs;
  files: RunFile[];
  budget: { maxTokens?: number; maxCost?: number };
  /** The warnings, and under `force` the blockers, that the run was started with. */
  findings?: Finding[];
  local?: LocalSetup;
  rerun?: { of: string; fromStep?: number; only?: boolean };
  /** Of a run that another program made: its RunRecord as it came, or its bare result inside one. */
  record?: JsonObject;
}
