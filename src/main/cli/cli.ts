import type { App } from '../app/app.ts';
import type { RecognitionProgress } from '../app/live/recognitions.ts';
import { stringifyJson } from '../chain/json-text.ts';
import { withoutControls } from './text.ts';

export const exitCodes = { done: 0, failed: 1, refused: 2, cancelled: 130 } as const;
export type CommandOutcome = keyof typeof exitCodes;

/** What a command needs of the process. The process ends when the command's action does. */
export interface Cli {
  readonly json: boolean;
  /** `--home`, if given. */
  readonly home: string | undefined;
  /** Opens the library on first use. It is closed when the command ends. */
  app(): Promise<App>;
  /** The command's result: `data` under `--json`, else the text for people, with a line end. */
  print(data: unknown, text: () => string): void;
  /** Standard output, exactly as given. */
  write(text: string): void;
  /** A line of progress or advice, on standard error. */
  say(text: string): void;
  /** Decides the exit code. A `RepriseError` that is thrown means `refused`. */
  outcome: CommandOutcome;
}

export interface CliSession extends Cli {
  readonly hasPrinted: boolean;
  /** Turns a failure of the open library into words. */
  explain(error: unknown): unknown;
  close(): Promise<void>;
}

/** The process, or a test in its place. */
export interface CliHost {
  env: App['env'];
  stdout: { write(text: string): void; isTTY?: boolean };
  stderr: { write(text: string): void };
}

export function createCli(
  { home, json = false }: { home?: string; json?: boolean },
  { env, stdout, stderr }: CliHost,
): CliSession {
  let hasPrinted = false;
  let app: App | undefined;
  let explain = (error: unknown): unknown => error;

  function write(text: string): void {
    hasPrinted = true;
    stdout.write(text);
  }

  const say = (text: string): void => stderr.write(`${withoutControls(text)}\n`);

  function sayScanProgress(_all: unknown, scan?: RecognitionProgress): void {
    if (scan) say(`Recognising ${scan.name}: ${scan.done} of ${scan.total} scanned pages done.`);
  }

  return {
    json,
    home,
    outcome: 'done',
    get hasPrinted() {
      return hasPrinted;
    },
    async app() {
      const { openApp, explainStorageFailure } = await import('../app/app.ts');
      const opened = (app ??= openApp({ home, env }));
      opened.live.recognitions.subscribe(sayScanProgress);
      explain = (error) => explainStorageFailure(error, opened.home);
      return opened;
    },
    write,
    print(data, text) {
      const shown = json ? stringifyJson(data, stdout.isTTY ? 2 : 0) : text();
      if (shown) write(`${stdout.isTTY ? withoutControls(shown) : shown}\n`);
    },
    say,
    explain: (error) => explain(error),
    close: async () => app?.close(),
  };
}
