import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

/** Reads a secret from a pipe, or from the keyboard without showing it. In an argument it would stay in the shell's history. */
export async function readSecret(prompt: string): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  process.stderr.write(prompt);
  // With no output, nothing that is typed is echoed.
  const keyboard = createInterface({ input: process.stdin, terminal: true });
  const secret = await new Promise<string>((resolve) =>
    keyboard.on('line', resolve).on('close', () => resolve('')),
  );
  keyboard.close();
  process.stderr.write('\n');
  return secret;
}
