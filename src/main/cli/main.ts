import { exitCodes } from './cli.ts';
import { runCommand } from './run-command.ts';

/** A pipe takes its data bit by bit, and `process.exit` would drop the rest. */
function flushed(stream: NodeJS.WriteStream): Promise<void> {
  return new Promise((resolve) => stream.write('', () => setImmediate(resolve)));
}

async function main(args: string[]): Promise<number> {
  let isOutputLost = false;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early. The command still finishes, so that a run is stored whole.
    if (error.code === 'EPIPE') return;
    isOutputLost = true;
    process.stderr.write(`The output could not be written: ${error.message}\n`);
  });
  const { env, stdout, stderr } = process;
  const code = await runCommand(args, { env: { ...env }, stdout, stderr });
  await flushed(process.stdout);
  await flushed(process.stderr);
  return isOutputLost ? exitCodes.failed : code;
}

// A user's tool may have left a timer or a socket behind, so the process does not wait to fall idle.
void main(process.argv.slice(2)).then((code) => process.exit(code));
