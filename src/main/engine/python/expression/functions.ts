import { LeftOut, PythonError } from '../errors.ts';
import { magnitude, readFloat, readInt } from '../numbers.ts';
import { applyOperator } from './arithmetic.ts';
import { order } from './comparison.ts';
import {
  asFloat,
  asNumber,
  callable,
  itemsOf,
  repr,
  str,
  truthy,
  wrongType,
  type Callable,
  type Value,
} from './values.ts';

/** More than this could not be spread over a JavaScript call. */
const maxArguments = 10_000;

export function toInt(value: Value): bigint {
  const number = typeof value === 'string' ? readInt(value) : asNumber(value);
  if (typeof number === 'bigint') return number;
  if (number === undefined || !Number.isFinite(number))
    throw new PythonError(`${repr(value)} is no whole number`);
  return BigInt(Math.trunc(number));
}

function toFloat(value: Value = 0): number {
  const number = typeof value === 'string' ? readFloat(value) : asFloat(value);
  if (number === undefined) throw new PythonError(`${repr(value)} is no number`);
  return number;
}

function int(value: Value = 0n, base?: Value): bigint {
  if (base !== undefined) throw new LeftOut('int(text, base)');
  return toInt(value);
}

function abs(value: Value): Value {
  const number = asNumber(value);
  if (number === undefined) throw wrongType('abs()', value);
  return typeof number === 'bigint' ? magnitude(number) : Math.abs(number);
}

/** Floats are added with their rounding errors carried along, as Python does since 3.12. */
function sum(values: Value, start: Value = 0n): Value {
  if (typeof start === 'string') throw wrongType('sum()', start);
  if (asNumber(start) === undefined) throw new LeftOut('sum(lists, [])');
  let total: Value = start;
  let lost = 0;
  for (const item of itemsOf(values)) {
    const next = applyOperator('+', total, item);
    if (typeof total === 'number' && typeof item === 'number' && typeof next === 'number')
      lost += Math.abs(total) >= Math.abs(item) ? total - next + item : item - next + total;
    total = next;
  }
  return typeof total === 'number' && lost && Number.isFinite(lost) ? total + lost : total;
}

function extreme(name: string, direction: 1 | -1): Callable {
  return callable(name, [1, maxArguments], (first, ...others) => {
    const candidates = others.length > 0 ? [first, ...others] : itemsOf(first);
    if (candidates.length === 0) throw new PythonError(`${name}() has nothing to choose from`);
    return candidates.reduce((best, next) => (order(next, best) * direction > 0 ? next : best));
  });
}

/** What conditions, evaluation rules and the calculator all have. */
export const basicFunctions = [
  callable('int', [0, 2], int),
  callable('float', [0, 1], toFloat),
  callable('str', [0, 1], (value = '') => str(value)),
  callable('abs', [1, 1], abs),
  extreme('min', -1),
  extreme('max', 1),
];

export const conditionFunctions = [
  ...basicFunctions,
  callable('len', [1, 1], (value) => BigInt(itemsOf(value).length)),
  callable('bool', [0, 1], (value = false) => truthy(value)),
  callable('sum', [1, 2], sum),
];

export const ruleFunctions = [
  ...conditionFunctions,
  callable('any', [1, 1], (values) => itemsOf(values).some(truthy)),
  callable('all', [1, 1], (values) => itemsOf(values).every(truthy)),
];
