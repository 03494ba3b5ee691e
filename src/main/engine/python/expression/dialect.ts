import type { Callable, Value } from './values.ts';

/** What an expression may use where it stands. */
export interface ExpressionDialect {
  names: ReadonlyMap<string, Value>;
  functions: readonly Callable[];
  /** Whether it may write out lists, tuples, sets and objects. */
  collections: boolean;
  seconds: number;
}

export const collectionKinds: readonly string[] = ['list', 'tuple', 'set', 'dict', 'comprehension'];

export const functionNamed = ({ functions }: ExpressionDialect, name: string): Callable | undefined =>
  functions.find((candidate) => candidate.name === name);
