import { clearScreenDown, cursorTo, moveCursor } from 'node:readline';
import { oneLine } from '../text.ts';
import { coloured } from './format.ts';

/** Lines at the foot of a terminal that are redrawn in place. Where standard error is no terminal, it draws nothing. */
export interface StatusArea {
  /** Takes the lines away while `write` prints something that is to stay. */
  above(write: () => void): void;
  /** Takes them away until the work ends. */
  hiddenDuring<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): void;
}

const redrawMs = 100;

export const isLiveTerminal = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';

export function openStatusArea(lines: () => string[]): StatusArea {
  const screen = process.stderr;
  let height = 0;
  let hiders = 0;
  const heldBack: (() => void)[] = [];

  function erase(): void {
    if (height === 0) return;
    moveCursor(screen, 0, -height);
    cursorTo(screen, 0);
    clearScreenDown(screen);
    height = 0;
  }

  function draw(): void {
    if (hiders > 0) return;
    const shown = lines().slice(-Math.max(1, (screen.rows || 24) - 2));
    const text = shown.map((line) => `${oneLine(line, (screen.columns || 80) - 2)}\n`).join('');
    erase();
    // Wrapping is off meanwhile: a line of wide characters would otherwise take two rows, and one would stay behind.
    screen.write(`\u001B[?7l${coloured('dim', text)}\u001B[?7h`);
    height = shown.length;
  }

  const timer = isLiveTerminal() ? setInterval(draw, redrawMs) : undefined;
  return {
    above(write) {
      erase();
      if (hiders > 0) heldBack.push(write);
      else write();
    },
    async hiddenDuring(work) {
      hiders++;
      erase();
      try {
        return await work();
      } finally {
        if (--hiders === 0) for (const write of heldBack.splice(0)) write();
      }
    },
    close() {
      clearInterval(timer);
      erase();
    },
  };
}
