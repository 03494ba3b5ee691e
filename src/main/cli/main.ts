import { CommanderError } from 'commander';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import { createCli, exitCodes, type CliSession } from './cli.ts';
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

/** A reader such as `head` may leave early. The command still finishes, so that a run is stored whole. */
function watchOutput(cli: CliSession): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    cli.outcome = 'failed';
    cli.say(`The output could not be written: ${error.message}`);
  });
}

/** A pipe takes its data bit by bit, and `process.exit` would drop the rest. */
function flushed(stream: NodeJS.WriteStream): Promise<void> {
  return new Promise((resolve) => stream.write('', () => setImmediate(resolve)));
}

async function main(args: string[]): Promise<number> {
  const { home, json, isBare } = readGlobalOptions(args);
  const cli = createCli({ home, json });
  watchOutput(cli);
  try {
    await createProgram(cli).parseAsync(isBare ? ['open', ...args] : args, { from: 'user' });
  } catch (error) {
    report(cli.explain(error), cli);
  }
  await cli.close().catch((error: unknown) => report(cli.explain(error), cli));
  await flushed(process.stdout);
  await flushed(process.stderr);
  return exitCodes[cli.outcome];
}

// A user's tool may have left a timer or a socket behind, so the process does not wait to fall idle.
void main(process.argv.slice(2)).then((code) => process.exit(code));
