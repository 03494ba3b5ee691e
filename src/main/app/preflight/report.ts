import type { ReasoningEffort } from '../../chain/model-settings.ts';
import { z } from 'zod';
import type { JsonObject } from '../../chain/json.ts';
import type { NamedInput } from '../../chain/named-inputs.ts';
import type { Requirements } from '../../engine/checks/index.ts';
import { namesOf } from '../../engine/run-inputs.ts';
import { sha256Of } from '../../library/blobs.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import type { ReadingWay } from '../../log/events.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { Language } from '../../messages/wording.ts';
import { pagesOf } from '../../reading/pages.ts';
import type { App } from '../app.ts';
import type { InspectedFile } from '../files/index.ts';
import type { ReadingOffer } from '../models/check-reading.ts';
import type { Estimate } from '../models/index.ts';
import type { CheckedFile } from './files.ts';
import type { ApprovableFinding, OutsideUse } from './outside/notes.ts';

export type ReportedFinding = ApprovableFinding & {
  /** Equal for findings that say the same of the same content. */
  key: string;
  /** Whether the user has already run the chain in spite of it. */
  seen: boolean;
};

export interface ReportedFile {
  name: string;
  /** The chain's file that it takes the place of, in this run. */
  stands_for: string | null;
  path: string | null;
  state: InspectedFile['state'];
  sha256: string | null;
  size_bytes: number | null;
  tokens: number | null;
  /** How many pages or slides there are to choose from. */
  pages: number;
  /** Null if the file is left out. */
  kind: string | null;
  encoding: string | null;
  origin: InspectedFile['origin'];
  has_stored_copy: boolean;
  uses_stored_copy: boolean;
  /** What to approve, while the file is unapproved. */
  approval?: InspectedFile['approval'];
}

/** What will happen if the run is started. Its keys are spelled as in CARL's own report. */
export interface PreflightReport extends Requirements {
  ok: boolean;
  /** Blockers first, then warnings, then notes. */
  findings: ReportedFinding[];
  files: ReportedFile[];
  estimate: Estimate;
  reading: {
    way: ReadingWay;
    passage_tokens: number | null;
    pages: Record<string, string>;
    offers: ReadingOffer[];
  };
  touches: OutsideUse[];
  chain: { id: string | null; name: string; version: string | null; steps: number };
  task: string;
  /** What the chain asks for by name, and the values that the run would have. */
  named_inputs: NamedInput[];
  runtime_input: JsonObject;
  language: Language;
  system_prompt: string;
  fail_fast: boolean;
  model: { name: string; base_url: string; endpoint: string | null } | null;
  reasoning_effort: ReasoningEffort | null;
  /** In tokens, for steps that set no `max_tokens`. */
  reply_limit: number;
  budget: { max_tokens: number | null; max_cost: number | null };
}

const warningsRemembered = 500;
const seenWarnings = defineSetting('seen-warnings', z.array(z.string()), []);
const saidEachTime: Finding['code'][] = ['run-call-may-repeat', 'run-program-cut-short'];
const severities: Finding['severity'][] = ['blocker', 'warning', 'note'];

export function reportFindings(
  app: App,
  findings: ApprovableFinding[],
  { chainId, files }: { chainId: string | undefined; files: RunSetup['files'] },
): ReportedFinding[] {
  const seen = new Set(chainId === undefined ? [] : readSetting(app.library, seenWarnings, chainId));
  const keyed = findings.map((found) => {
    // A file that changes again is news again.
    const content = files.find((file) => namesOf(file).includes(found.file ?? ''))?.sha256;
    const key = sha256Of(JSON.stringify([found.code, found.params, found.step, found.path, content])).slice(
      0,
      16,
    );
    return [key, { ...found, key, seen: seen.has(key) }] as const;
  });
  const distinct = [...new Map(keyed).values()];
  return severities.flatMap((severity) => distinct.filter((found) => found.severity === severity));
}

export function rememberWarnings(app: App, { chain, findings }: PreflightReport): void {
  const keys = findings
    .filter(({ severity, seen, code }) => severity === 'warning' && !seen && !saidEachTime.includes(code))
    .map(({ key }) => key);
  if (chain.id === null || keys.length === 0) return;
  const add = (known: string[]): string[] => [...known.slice(-warningsRemembered), ...keys];
  updateSetting(app.library, seenWarnings, add, chain.id);
}

export function reportFile(
  { inspected, usable }: CheckedFile,
  tokens: ReadonlyMap<string, number>,
): ReportedFile {
  return {
    name: inspected.name,
    stands_for: inspected.standsFor ?? null,
    path: inspected.path,
    state: inspected.state,
    sha256: inspected.sha256,
    size_bytes: inspected.sizeBytes,
    tokens: (usable && tokens.get(usable.attached.name)) ?? null,
    pages: pagesOf({ places: usable?.attached.places ?? [] }).length,
    kind: usable?.stored.kind ?? null,
    encoding: usable?.stored.encoding ?? null,
    origin: inspected.origin,
    has_stored_copy: inspected.hasStoredCopy,
    uses_stored_copy: inspected.usesStoredCopy,
    approval: inspected.approval,
  };
}

/** Whether this is a warning that the user has still to see. `shown` has the keys of those on their screen. */
export function isNews({ severity, seen, key }: ReportedFinding, shown: readonly string[]): boolean {
  return severity === 'warning' && !seen && !shown.includes(key);
}
