import { excerpt, PythonError } from './errors.ts';

/** A place in a source text that only moves forward. */
export class Cursor {
  readonly source: string;
  position = 0;

  constructor(source: string) {
    this.source = source;
  }

  get atEnd(): boolean {
    return this.position >= this.source.length;
  }

  /** Moves past the match of a sticky expression, if there is one here. */
  take(expected: RegExp): RegExpExecArray | undefined {
    expected.lastIndex = this.position;
    const match = expected.exec(this.source) ?? undefined;
    this.position += match?.[0].length ?? 0;
    return match;
  }

  /** Moves past one code point. Empty at the end. */
  next(): string {
    return this.take(/./suy)?.[0] ?? '';
  }

  fault(message: string, start = this.position): PythonError {
    return new PythonError(message, excerpt(this.source, start) || this.source.slice(-24));
  }
}
