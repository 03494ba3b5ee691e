// A chain, its inputs, the model's replies, and the outcome that CARL gave. docs/internals/conformance.md describes the keys.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageFile } from '../../src/main/package-files.ts';
import type { ScriptedReply } from '../support/scripted-model.ts';

type Reply = Extract<ScriptedReply, string | { status: number }> | { tool_calls: any[] };

export interface ReplyRule {
  when?: string[];
  unless?: string[];
  say: Reply | Reply[];
  delay_ms?: number;
}

export interface ConformanceCase {
  name: string;
  about: string;
  chain: object;
  input?: string;
  files?: Record<string, string>;
  language?: string;
  system_prompt?: string;
  events?: Record<string, unknown>;
  answers?: string[];
  replies?: ReplyRule[];
  keep_going?: boolean;
  flags?: string[];
  trust?: boolean;
  commands?: object[];
  decisions?: ({ status?: number } & Record<string, unknown>)[];
  resume?: { flags?: string[]; kill_at?: string; after_ms?: number };
  expect: Record<string, unknown> & { left?: Record<string, string | null> };
}

const casesFolder = packageFile('test', 'fixtures', 'conformance', 'cases');
export const filesFolder = packageFile('test', 'fixtures', 'conformance', 'files');

export const caseGroups = readdirSync(casesFolder).map((file) => {
  const text = readFileSync(join(casesFolder, file), 'utf8');
  const cases = JSON.parse(text.replaceAll('${FIXTURES}', filesFolder.replaceAll('\\', '/')));
  return { group: basename(file, '.json'), cases: cases as ConformanceCase[] };
});
