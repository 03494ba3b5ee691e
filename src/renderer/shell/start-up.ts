import { api, client, queryClient } from '../api/client.ts';
import { desktop } from '../api/transport.ts';
import { navigate, paths } from '../lib/route.ts';
import { chooseAndImport, importFiles } from '../screens/import/import-files.tsx';
import { openPalette } from './palette.tsx';

/** A launch at no particular place, into an empty library, starts at the welcome until the user has skipped it. */
export async function welcomeIfNew(): Promise<void> {
  if (location.hash) return;
  const [{ welcomed }, { all }] = await Promise.all([
    queryClient.fetchQuery(api.settings.get.queryOptions()),
    client.chains.counts(),
  ]);
  if (!welcomed && all === 0 && !location.hash) navigate(paths.welcome(), { replace: true });
}

/** The native menu, and chain files that the system opens with Reprise. */
export function obeyDesktop(): void {
  desktop?.onCommand((command) => {
    switch (command.type) {
      case 'open-files':
        return importFiles(command.paths.map((path) => ({ path })));
      case 'import':
        return chooseAndImport();
      case 'new-chain':
        return navigate(paths.editor());
      case 'settings':
        return navigate(paths.settings());
      case 'palette':
        return openPalette();
    }
  });
}
