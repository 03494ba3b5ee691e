import { CommanderError } from 'commander';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import { createCli, exitCodes, type CliHost, type CliSession } from './cli.ts';
import { createProgram, readGlobalOptions } from './program.ts';

function report(error: unknown, cli: CliSession): void {
  const printForScripts = (code: string, params = {}): void => {
    if (!cli.hasPrinted) cli.print({ error: { code, message: messageOf(error), params } }, () => '');
  };
  if (error instanceof CommanderError) {
    // Commander has already printed the help, the version or its complaint.
    if (error.exitCode === 0) return;
    cli.outcome = 'refused';
    printForScripts('usage');
  } else if (error instanceof RepriseError) {
    if (cli.outcome === 'done') cli.outcome = 'refused';
    cli.say(error.message);
    printForScripts(error.code, error.params);
  } else {
    cli.outcome = 'failed';
    cli.say(`Reprise met an error that it did not expect: ${messageOf(error)}`);
    const stack = error instanceof Error && process.env.REPRISE_DEBUG ? error.stack : undefined;
    cli.say(stack ?? 'Set REPRISE_DEBUG=1 to see where it arose.');
    printForScripts('unexpected');
  }
}

/** Runs one command line to its end, and gives its exit code. */
export async function runCommand(args: string[], host: CliHost): Promise<number> {
  const { home, json, isBare } = readGlobalOptions(args);
  const cli = createCli({ home, json }, host);
  try {
    await createProgram(cli).parseAsync(isBare ? ['open', ...args] : args, { from: 'user' });
  } catch (error) {
    report(cli.explain(error), cli);
  }
  await cli.close().catch((error: unknown) => report(cli.explain(error), cli));
  return exitCodes[cli.outcome];
}
