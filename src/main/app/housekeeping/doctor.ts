// Checks the set-up. It reads the model server's list and calls no model.
import { keyStoreFault } from '../../adapters/keys/key-store.ts';
import { proxyFor } from '../../adapters/web/proxy.ts';
import { checkupWords, programUses } from '../../messages/checkup.ts';
import { reasonOf } from '../../messages/errors/index.ts';
import { describeFinding } from '../../messages/findings/index.ts';
import { describe } from '../../messages/index.ts';
import { inEachLanguage, type Advice } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { inThread } from './thread.ts';
import { keySourceOf } from '../models/keys.ts';
import { resolveModel } from '../models/resolve.ts';
import { surveyServer } from '../models/survey.ts';
import { openProcesses } from '../tools/settings.ts';

type Program = keyof typeof programUses;

export interface Checkup {
  name: 'library' | 'model' | 'key store' | Program;
  /** `absent`: only some chains need it. */
  state: 'ok' | 'absent' | 'problem';
  detail: Advice;
}

type Verdict = Omit<Checkup, 'name'>;

async function checkLibrary(app: App): Promise<Verdict> {
  const found = await inThread(app, 'checkLibrary', undefined);
  if ('damage' in found) return { state: 'problem', detail: checkupWords.damaged(app.home, found.damage) };
  return { state: 'ok', detail: checkupWords.library(app.home, found.chains, found.runs) };
}

async function checkServer(app: App): Promise<Verdict> {
  const resolved = resolveModel(app);
  if (!resolved) return { state: 'absent', detail: checkupWords.noServer };
  const { baseUrl, model } = resolved;
  if (!model) return { state: 'problem', detail: checkupWords.noModel(baseUrl) };

  const { findings, facts } = await surveyServer(app, resolved, [model]);
  const [trouble] = findings;
  const said = trouble
    ? inEachLanguage((language) => describeFinding(trouble, language).problem)
    : checkupWords.model(model, baseUrl, facts.get(model)?.window ?? null, keySourceOf(app, resolved));
  const proxy = (await proxyFor(new URL(baseUrl), app.env).catch(() => undefined))?.host;
  const sentences = proxy ? [said, checkupWords.proxy(proxy)] : [said];
  return {
    state: trouble ? 'problem' : 'ok',
    detail: inEachLanguage((language) => sentences.map((sentence) => sentence[language]).join(' ')),
  };
}

async function checkKeyStore(): Promise<Verdict> {
  const fault = await keyStoreFault();
  if (fault === undefined) return { state: 'ok', detail: checkupWords.keyStore };
  return { state: 'absent', detail: checkupWords.noKeyStore(fault) };
}

async function checkProgram(app: App, name: Program): Promise<Verdict> {
  const processes = openProcesses(app);
  const path = await (name === 'python' ? processes.findPython() : processes.find(name));
  if (!path) return { state: 'absent', detail: programUses[name] };
  return { state: 'ok', detail: inEachLanguage(() => path) };
}

/** A check that throws is a problem of its own, and hides no other. */
async function attempt(name: Checkup['name'], check: () => Promise<Verdict> | Verdict): Promise<Checkup> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return {
      name,
      state: 'problem',
      detail: inEachLanguage((language) => describe(reasonOf(error), language)),
    };
  }
}

export function checkSetUp(app: App): Promise<Checkup[]> {
  const programs = Object.keys(programUses) as Program[];
  return Promise.all([
    attempt('library', () => checkLibrary(app)),
    attempt('model', () => checkServer(app)),
    attempt('key store', checkKeyStore),
    ...programs.map((name) => attempt(name, () => checkProgram(app, name))),
  ]);
}
