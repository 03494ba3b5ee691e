// Checks the set-up. It reads the model server's list and calls no model.
import { keyStoreFault } from '../adapters/keys/key-store.ts';
import { proxyFor } from '../adapters/model/http.ts';
import { messageOf } from '../messages/errors/index.ts';
import { describeFinding } from '../messages/findings/index.ts';
import type { App } from './app.ts';
import { storageReport } from './housekeeping/storage.ts';
import { keySourceOf } from './models/keys.ts';
import { resolveModel } from './models/resolve.ts';
import { surveyServer } from './models/survey.ts';
import { openProcesses } from './outside/settings.ts';

export interface Checkup {
  name: string;
  /** `absent`: only some chains need it. */
  state: 'ok' | 'absent' | 'problem';
  detail: string;
}

type Verdict = Omit<Checkup, 'name'>;

const programs = {
  npx: 'MCP servers from npm need it. It comes with Node.js.',
  uvx: 'MCP servers from PyPI need it. It comes with uv.',
  git: 'Some skills are fetched with it.',
  docker: 'Skills that run in a container need it.',
};

const keyWords = {
  store: 'key from the key store',
  memory: 'key in memory',
  environment: 'key from the environment',
  none: 'no key',
};

function checkLibrary(app: App): Verdict {
  const verdict = app.library.sqlite.pragma('quick_check(1)', { simple: true });
  if (verdict !== 'ok')
    return { state: 'problem', detail: `${app.home} is damaged. Restore a backup: ${String(verdict)}` };
  const { chains, runs } = storageReport(app);
  return { state: 'ok', detail: `${app.home} (chains: ${chains}, runs: ${runs})` };
}

async function checkServer(app: App): Promise<Verdict> {
  const resolved = resolveModel(app);
  if (!resolved) return { state: 'absent', detail: 'None is set up. Add one with "reprise models add".' };
  const { baseUrl, model } = resolved;
  if (!model)
    return { state: 'problem', detail: `No model is chosen at ${baseUrl}. See "reprise models list".` };

  const { findings, facts } = await surveyServer(app, resolved, [model]);
  const proxy = URL.parse(proxyFor(new URL(baseUrl), app.env) ?? '')?.host;
  const route = proxy ? ` The proxy is ${proxy}, unless NO_PROXY names the server.` : '';
  if (findings[0]) return { state: 'problem', detail: describeFinding(findings[0], 'en').problem + route };
  const window = facts.get(model)?.window ?? 'unknown';
  const key = keyWords[keySourceOf(app, resolved)];
  return { state: 'ok', detail: `${model} at ${baseUrl} (window ${window}, ${key}).${route}` };
}

async function checkKeyStore(): Promise<Verdict> {
  const fault = await keyStoreFault();
  if (fault === undefined) return { state: 'ok', detail: "The system's key store answers." };
  return {
    state: 'absent',
    detail: `Keep keys in environment variables ("reprise models edit --key-env"). ${fault}`,
  };
}

async function checkProgram(finding: Promise<string | undefined>, use: string): Promise<Verdict> {
  const path = await finding;
  return path ? { state: 'ok', detail: path } : { state: 'absent', detail: use };
}

/** A check that throws is a problem of its own, and hides no other. */
async function attempt(name: string, check: () => Promise<Verdict> | Verdict): Promise<Checkup> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return { name, state: 'problem', detail: messageOf(error) };
  }
}

export function checkSetUp(app: App): Promise<Checkup[]> {
  const processes = openProcesses(app);
  return Promise.all([
    attempt('library', () => checkLibrary(app)),
    attempt('model', () => checkServer(app)),
    attempt('key store', checkKeyStore),
    attempt('python', () => checkProgram(processes.findPython(), 'Python tools and skill scripts need it.')),
    ...Object.entries(programs).map(([name, use]) =>
      attempt(name, () => checkProgram(processes.find(name), use)),
    ),
  ]);
}
