import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';

/** Python itself would raise an error here. It makes a condition false, and fails a template or a pattern. */
export class PythonError extends RepriseError {
  /** The piece of the source that is at fault, if the fault is one of syntax. */
  readonly near: string;

  /** Text stands for Python's own words. */
  constructor(what: Message | string, near = '') {
    const cause = typeof what === 'string' ? message('python-raised', { text: what }) : what;
    super(near ? message('python-near', { cause, near: JSON.stringify(near) }) : cause);
    this.near = near;
  }
}

/** Valid Python that Reprise does not run. It always fails the step, since false might be the wrong answer. */
export class LeftOut extends RepriseError {
  /** A sample of the construct, which reads the same in any language. */
  readonly sample: string;

  constructor(sample: string) {
    super(message('python-not-run', { sample }));
    this.sample = sample;
  }
}

export const excerpt = (source: string, start: number): string => source.slice(start, start + 24);

/** The fault that the work throws, if any. */
export function faultOf(work: () => unknown): PythonError | LeftOut | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof PythonError || error instanceof LeftOut) return error;
    throw error;
  }
}
