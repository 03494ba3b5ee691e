import { message } from '../../../messages/index.ts';
import { timedOut } from '../../errors.ts';
import { PythonError } from '../errors.ts';
import { strip } from '../text.ts';
import { applyOperator, applySign } from './arithmetic.ts';
import { comparators } from './comparison.ts';
import { collectionKinds, functionNamed, type ExpressionDialect } from './dialect.ts';
import { limited } from './limits.ts';
import { attributeOf, itemAt, sliceOf } from './lookup.ts';
import { parseExpression } from './parser.ts';
import type { Node, Target } from './syntax.ts';
import { dict, itemsOf, list, set, truthy, tuple, wrongType, type Value } from './values.ts';

const maxTurns = 10_000;

interface Scope {
  dialect: ExpressionDialect;
  names: ReadonlyMap<string, Value>;
  /** Shared by all the scopes of one evaluation. */
  meter: { turns: number; deadline: number };
}

type NodeOf<Kind> = Extract<Node, { kind: Kind }>;

const dictOfPairs = (pairs: readonly Value[]): Value =>
  dict(pairs.map((pair) => itemsOf(pair) as [Value, Value]));

const builders = { list, tuple, set, dict: dictOfPairs };

function named(name: string, { names, dialect }: Scope): Value {
  const value = names.has(name) ? names.get(name) : functionNamed(dialect, name);
  if (value === undefined) throw new PythonError(`The name ${name} is unknown`);
  return value;
}

/** `and` gives its first false operand, `or` its first true one, and either its last if there is none. */
function firstThatIs(truth: boolean, operands: readonly Node[], scope: Scope): Value {
  let value: Value = null;
  for (const operand of operands) {
    value = valueOf(operand, scope);
    if (truthy(value) === truth) break;
  }
  return value;
}

function compare(node: NodeOf<'comparison'>, scope: Scope): boolean {
  let left = valueOf(node.parts[0], scope);
  return node.comparators.every((comparator, index) => {
    const before = left;
    left = valueOf(node.parts[index + 1] as Node, scope);
    return comparators[comparator](before, left);
  });
}

function call({ parts: [callee, ...args] }: NodeOf<'call'>, scope: Scope): Value {
  if (callee.kind !== 'name' && callee.kind !== 'attribute')
    throw new PythonError('Only a function or a method can be called');
  const target = callee.kind === 'name' ? functionNamed(scope.dialect, callee.name) : valueOf(callee, scope);
  if (target === undefined) throw new PythonError(`The function ${callee.name}() is unknown`);
  if (typeof target !== 'object' || target?.kind !== 'function') throw wrongType('A call', target);
  return target.call(args.map((argument) => valueOf(argument, scope)));
}

function bind(target: Target, value: Value, names: Map<string, Value>): void {
  if (typeof target === 'string') return void names.set(target, value);
  const items = itemsOf(value);
  // CARL pairs names with items as far as both go, where Python insists on equal counts.
  for (const [index, inner] of target.slice(0, items.length).entries())
    bind(inner, items[index] ?? null, names);
}

function* yieldsOf(node: Node, outer: Scope): Generator<Value> {
  if (node.kind !== 'loop') return yield valueOf(node, outer);
  const [items, body, ...tests] = node.parts;
  const scope = { ...outer, names: new Map(outer.names) };
  for (const item of itemsOf(valueOf(items, outer))) {
    if (++scope.meter.turns > maxTurns)
      throw new PythonError(`A comprehension takes at most ${maxTurns} turns`);
    bind(node.target, item, scope.names);
    if (tests.every((test) => truthy(valueOf(test, scope)))) yield* yieldsOf(body, scope);
  }
}

function valueOf(node: Node, scope: Scope): Value {
  const { dialect, meter } = scope;
  if (performance.now() > meter.deadline) throw timedOut(message('the-expression'), dialect.seconds);
  if (!dialect.collections && collectionKinds.includes(node.kind))
    throw new PythonError('Lists, tuples, sets and objects cannot be used here. Write decimals with a point');
  const of = (part: Node): Value => valueOf(part, scope);
  switch (node.kind) {
    case 'constant':
      return node.value;
    case 'name':
      return named(node.name, scope);
    case 'refused':
      throw node.error;
    case 'list':
    case 'tuple':
    case 'set':
    case 'dict':
      return builders[node.kind](limited(list(node.parts.map(of))).items);
    case 'comprehension':
      return builders[node.builds](itemsOf(of(node.parts[0])));
    case 'loop':
      return limited(list([...yieldsOf(node, scope)]));
    case 'and':
    case 'or':
      return firstThatIs(node.kind === 'or', node.parts, scope);
    case 'not':
      return !truthy(of(node.parts[0]));
    case 'sign':
      return applySign(node.sign, of(node.parts[0]));
    case 'operation':
      return limited(applyOperator(node.operator, of(node.parts[0]), of(node.parts[1])));
    case 'comparison':
      return compare(node, scope);
    case 'choice':
      return of(node.parts[truthy(of(node.parts[0])) ? 1 : 2]);
    case 'attribute':
      return attributeOf(of(node.parts[0]), node.name);
    case 'item':
      return itemAt(of(node.parts[0]), of(node.parts[1]));
    case 'slice':
      return sliceOf(of(node.parts[0]), node.parts.slice(1).map(of));
    case 'call':
      return call(node, scope);
    case 'assignment':
      return of(node.parts[0]);
  }
}

/** Throws a `PythonError` where Python would raise one. Any other error means that there is no answer. */
export function evaluate(source: string, dialect: ExpressionDialect): Value {
  const meter = { turns: 0, deadline: performance.now() + dialect.seconds * 1000 };
  return valueOf(parseExpression(strip(source)), { dialect, names: dialect.names, meter });
}
