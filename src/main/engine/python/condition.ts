// Expressions that decide something about one value: a branch's condition, a filter, or a rule of an evaluation.
import type { Json } from '../../chain/json.ts';
import { PythonError } from './errors.ts';
import type { ExpressionDialect } from './expression/dialect.ts';
import { evaluate } from './expression/evaluate.ts';
import { conditionFunctions, ruleFunctions } from './expression/functions.ts';
import { fromJson, truthy, type Callable } from './expression/values.ts';

function dialectFor(json: Json, functions: readonly Callable[], names = ['value', 'v']): ExpressionDialect {
  const value = fromJson(json);
  return { names: new Map(names.map((name) => [name, value])), functions, collections: true, seconds: 2 };
}

/** `others` are the values of the references that it holds, by their names. */
export function conditionDialect(value: Json, others: readonly [string, Json][] = []): ExpressionDialect {
  const dialect = dialectFor(value, conditionFunctions);
  return {
    ...dialect,
    names: new Map([...dialect.names, ...others.map(([name, other]) => [name, fromJson(other)] as const)]),
  };
}

export const itemDialect = (item: Json): ExpressionDialect =>
  dialectFor(item, conditionFunctions, ['item', 'x']);

export const ruleDialect = (text: string): ExpressionDialect => dialectFor(text, ruleFunctions);

/** An error of Python's is false. What Reprise leaves out, or cannot finish, is thrown. */
export function expressionHolds(source: string, dialect: ExpressionDialect): boolean {
  try {
    return truthy(evaluate(source, dialect));
  } catch (error) {
    if (error instanceof PythonError) return false;
    throw error;
  }
}
