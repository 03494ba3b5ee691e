import { spawn } from 'node:child_process';
import { constants } from 'node:os';

/**
 * Runs a program in this process's place: it gets the terminal and the signals, and its exit code becomes ours.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
export function relay(program, args) {
  // The channel carries nothing. It closes when this process dies, which tells the child even of a SIGKILL.
  const child = spawn(program, args, { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    // Windows has already sent Ctrl-C to the child, and would turn a forwarded one into a kill.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
  child.on('exit', (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)));
}
