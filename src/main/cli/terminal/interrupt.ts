import { exitCodes } from '../cli.ts';

/** One Ctrl-C can arrive twice: from the terminal, and again from the launcher. */
const sameKeyPressMs = 500;

function listenForSignals(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > sameKeyPressMs) process.exit(exitCodes.cancelled);
      controller.abort();
    });
  }
  return controller.signal;
}

let interrupted: AbortSignal | undefined;

/** Aborts on Ctrl-C, or when the process is told to end. A second Ctrl-C does not wait for the clean-up. */
export const interruption = (): AbortSignal => (interrupted ??= listenForSignals());

/** Resolves when the signal aborts. */
export function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener('abort', () => resolve(undefined));
  });
}
