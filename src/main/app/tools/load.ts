import { builtInTools } from '../../adapters/tools/built-in/index.ts';
import { openToolbox, type LoadedTools } from '../../adapters/tools/toolbox.ts';
import type { App } from '../app.ts';
import { openProcesses, readToolSettings } from './settings.ts';

export const printToolOutput = (text: string): void => void process.stderr.write(text);

function refuse(): never {
  throw new Error('Outside a run, tools are only listed.');
}

/** What the files hold, beside the built-in tools. Nothing is left running, so none of them can be called. */
export async function inspectToolFiles(
  app: App,
  files: readonly string[],
): Promise<Pick<LoadedTools, 'all' | 'failures'>> {
  const processes = openProcesses(app);
  const toolbox = await openToolbox({
    processes,
    builtIn: builtInTools({
      processes,
      settings: readToolSettings(app),
      sandbox: refuse,
      web: refuse,
      webForSearch: refuse,
      searchAccount: refuse,
      permit: refuse,
    }),
    files,
    listings: app.recent.toolListings,
    permitModule: refuse,
    print: printToolOutput,
  });
  await toolbox.close();
  return toolbox;
}
