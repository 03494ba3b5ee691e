/** Python itself would raise an error here. It makes a condition false, and fails a template or a pattern. */
export class PythonError extends Error {
  /** The piece of the source that is at fault, if the fault is one of syntax. */
  readonly near: string;

  constructor(message: string, near = '') {
    super(near ? `${message}, at ${JSON.stringify(near)}` : message);
    this.near = near;
  }
}

/** Valid Python that Reprise does not run. It always fails the step, since false might be the wrong answer. */
export class LeftOut extends Error {
  /** A sample of the construct, which reads the same in any language. */
  readonly sample: string;

  constructor(sample: string) {
    super(`Reprise does not run this part of Python: ${sample}`);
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
