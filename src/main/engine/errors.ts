import type { Json } from '../chain/json.ts';

/** Fails a step and keeps what it had produced. Any other error fails it too, with its message alone. */
export class StepFailure extends Error {
  readonly kept: { result?: string; data?: Json };

  constructor(message: string, kept: { result?: string; data?: Json } = {}) {
    super(message);
    this.kept = kept;
  }
}

/** RE-PLAN rules look for the words "timed out", so every such message has them. */
export class TimedOut extends Error {
  constructor(what: string, seconds?: number) {
    super(seconds === undefined ? `${what} timed out.` : `${what} timed out after ${seconds} s.`);
  }
}
