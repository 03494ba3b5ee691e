import type { Failure } from '../log/outcome.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { message } from '../messages/index.ts';
import type { Message } from '../messages/wording.ts';

/** Fails a step and keeps what it had produced. Any other error fails it too, with its reason alone. */
export class StepFailure extends RepriseError {
  readonly kept: Pick<Failure, 'result' | 'data' | 'changes'>;

  constructor(reason: Message, kept: StepFailure['kept']) {
    super(reason);
    this.kept = kept;
  }
}

export class TimedOut extends RepriseError {}

export function timedOut(what: Message, seconds?: number): TimedOut {
  return new TimedOut(
    seconds === undefined ? message('timed-out', { what }) : message('timed-out-after', { what, seconds }),
  );
}
