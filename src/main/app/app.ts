import envPaths from 'env-paths';
import { resolve } from 'node:path';
import { openLibrary, type Library } from '../library/library.ts';
import { expandHome } from '../adapters/paths.ts';
import { createChangeFeed, type ChangeFeed } from './changes.ts';

export { explainStorageFailure } from '../library/failures.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** One open library and what lives as long as it does. Every function of the app layer takes this first. */
export interface App {
  /** The library's folder. */
  home: string;
  env: Environment;
  library: Library;
  changes: ChangeFeed;
  /** Clean-ups run last to first, while the library is still open. */
  onClose(cleanUp: () => void | Promise<void>): void;
  close(): Promise<void>;
}

export interface AppOptions {
  home?: string;
  env?: Environment;
}

export function findHome({ home, env = process.env }: AppOptions): string {
  return resolve(expandHome(home || env.REPRISE_HOME || envPaths('reprise', { suffix: '' }).data));
}

export function openApp(options: AppOptions = {}): App {
  const library = openLibrary(findHome(options));
  const changes = createChangeFeed(library);
  const cleanUps = new AsyncDisposableStack();
  cleanUps.defer(() => library.close());
  cleanUps.defer(() => changes.close());
  let closing: Promise<void> | undefined;
  return {
    home: library.home,
    env: options.env ?? process.env,
    library,
    changes,
    onClose: (cleanUp) => cleanUps.defer(cleanUp),
    close: () => (closing ??= cleanUps.disposeAsync()),
  };
}

/** State that one part keeps for each open app, such as its live runs. It is made on first use. */
export function perApp<State>(create: (app: App) => State): (app: App) => State {
  const states = new WeakMap<App, State>();
  return (app) => {
    const state = states.get(app) ?? create(app);
    states.set(app, state);
    return state;
  };
}
