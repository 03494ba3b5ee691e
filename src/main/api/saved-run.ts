import type { Claim } from '../app/answers/sources.ts';
import { withApp } from './library.ts';
import { environmentFor } from './model-wiring.ts';
import type { ModelServer } from './model.ts';

export interface QuestionOptions {
  /** By default, the server that the `OPENAI_` variables name, else the run's own. */
  model?: ModelServer;
  budget?: { maxTokens?: number; maxCost?: number };
  signal?: AbortSignal;
}

export interface SavedRun {
  /** Each figure, date and quotation of the answer, with where the files hold it. It calls no model. */
  sources(): Promise<Claim[]>;
  /** Asks the model about the run, and keeps the question with it. */
  ask(
    question: string,
    options?: QuestionOptions,
  ): Promise<{ question: string; answer: string; sources: Claim[] }>;
  /** The answer as a Word or Excel file. */
  answerFile(format: 'docx' | 'xlsx'): Promise<Uint8Array>;
}

/** A run that is kept in the library at `home`. Each call opens the library and closes it again. */
export function savedRun(id: string, { home }: { home: string }): SavedRun {
  const load = (): Promise<typeof import('../app/answers/index.ts')> => import('../app/answers/index.ts');
  return {
    sources: () =>
      withApp({ home }, async (app) => {
        const { loadRun, publicClaim, sourcesIn } = await load();
        const { setup, answer } = loadRun(app, id);
        return (await sourcesIn(app, setup, answer)).map(publicClaim);
      }),
    ask: (asked, { model, budget, signal } = {}) =>
      withApp({ home, env: environmentFor(model) }, async (app) => {
        const { askAboutRun, loadRun, publicClaim, sourcesIn } = await load();
        const { question, answer } = await askAboutRun(app, { run: id, question: asked, budget }, { signal });
        const claims = await sourcesIn(app, loadRun(app, id).setup, answer);
        return { question, answer, sources: claims.map(publicClaim) };
      }),
    answerFile: (format) =>
      withApp({ home }, async (app) => {
        const { answerFile, loadRun } = await load();
        const run = loadRun(app, id);
        return answerFile(run, format, run.setup.inputs.language);
      }),
  };
}
