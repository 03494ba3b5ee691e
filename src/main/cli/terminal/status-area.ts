import { createLogUpdate } from 'log-update';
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
  const redraw = createLogUpdate(screen, { showCursor: true });
  let hiders = 0;
  const heldBack: (() => void)[] = [];

  function draw(): void {
    const shown = hiders > 0 ? [] : lines().map((line) => oneLine(line, (screen.columns || 80) - 2));
    if (shown.length > 0) redraw(coloured('dim', shown.join('\n')));
    else redraw.clear();
  }

  const timer = isLiveTerminal() ? setInterval(draw, redrawMs) : undefined;
  return {
    above(write) {
      redraw.clear();
      if (hiders > 0) heldBack.push(write);
      else write();
    },
    async hiddenDuring(work) {
      hiders++;
      redraw.clear();
      try {
        return await work();
      } finally {
        if (--hiders === 0) for (const write of heldBack.splice(0)) write();
      }
    },
    close() {
      clearInterval(timer);
      redraw.clear();
    },
  };
}
