import { InvalidArgumentError, type Command } from 'commander';
import type { Cli } from '../cli.ts';
import { examples, wholeNumber } from '../options.ts';

const highestPort = 65_535;

function portNumber(text: string): number {
  const port = wholeNumber(0)(text);
  if (port > highestPort) throw new InvalidArgumentError(`Give a port up to ${highestPort}.`);
  return port;
}

async function openInBrowser(url: string, cli: Cli): Promise<void> {
  const { default: open } = await import('open');
  const { dropKeysFromProcess } = await import('../../app/tools/settings.ts');
  dropKeysFromProcess(await cli.app());
  await open(url).catch(() => cli.say('No browser could be started. Open the address above yourself.'));
}

async function serve(cli: Cli, options: { port?: number; open: boolean }): Promise<void> {
  const stopped = Promise.race(
    ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => new Promise((resolve) => process.on(signal, resolve))),
  );
  const { serveWeb } = await import('../../web/index.ts');
  const { resumeWaitingRuns } = await import('../../app/runs/index.ts');
  const app = await cli.app();
  const host = await serveWeb(app, options);
  cli.print({ url: host.url }, () => host.url);
  if (process.stderr.isTTY)
    cli.say('Reprise is at the address above, for this computer only. Press Ctrl-C to stop it.');
  if (options.open) await openInBrowser(host.url, cli);
  await resumeWaitingRuns(app);
  await stopped;
  await host.close();
}

export function addServeCommands(program: Command, cli: Cli): void {
  program
    .command('open')
    .description('open the app in its window, or in your browser where the window cannot start')
    .option('--browser', 'go straight to the browser')
    .action(async ({ browser }: { browser?: true }) => {
      if (!browser) {
        const { runDesktopWindow } = await import('../desktop-window.ts');
        const obstacle = await runDesktopWindow(cli.home);
        if (!obstacle) return;
        cli.say(`The desktop window cannot open (${obstacle}), so Reprise opens in your browser.`);
      }
      await serve(cli, { open: true });
    });

  program
    .command('serve')
    .description('serve the app on this computer, and print its address')
    .option('--port <number>', 'the port (default: a free one)', portNumber)
    .option('--no-open', 'do not start a browser')
    .addHelpText('after', examples('reprise serve --port 4400 --no-open'))
    .action((options: { port?: number; open: boolean }) => serve(cli, options));
}
