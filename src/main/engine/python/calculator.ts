import { PythonError } from './errors.ts';
import type { ExpressionDialect } from './expression/dialect.ts';
import { evaluate } from './expression/evaluate.ts';
import { basicFunctions, toInt } from './expression/functions.ts';
import {
  asFloat,
  asInt,
  asNumber,
  callable,
  str,
  wrongType,
  type Callable,
  type Value,
} from './expression/values.ts';
import { bitCount, roundScaled } from './numbers.ts';

/** No float has a digit further from the point than this. */
const floatPlaces = 1100;

function round(value: Value, digits: Value = null): Value {
  const number = asNumber(value);
  if (number === undefined) throw wrongType('round()', value);
  const places = digits === null ? 0 : Number(asInt(digits));
  const sign = number < 0 || Object.is(number, -0) ? '-' : '';
  if (typeof number === 'bigint') {
    const zeros = Math.min(Math.max(-places, 0), bitCount(number));
    return BigInt(sign + roundScaled(number, -zeros)) * 10n ** BigInt(zeros);
  }
  if (!Number.isFinite(number)) return digits === null ? toInt(number) : number;
  const kept = Math.max(-floatPlaces, Math.min(places, floatPlaces));
  const rounded = sign + roundScaled(number, kept);
  return digits === null ? BigInt(rounded) : Number(`${rounded}e${-kept}`);
}

function log(value: Value): number {
  const number = asNumber(value) ?? asFloat(value);
  if (number <= 0) throw new PythonError('log() takes a number above zero');
  if (typeof number === 'number' || Number.isFinite(Number(number))) return Math.log(Number(number));
  const dropped = bitCount(number) - 64;
  return Math.log(Number(number >> BigInt(dropped))) + dropped * Math.LN2;
}

function logToBase(value: Value, base?: Value): number {
  if (base === undefined) return log(value);
  if (log(base) === 0) throw new PythonError('log() has no base 1');
  return log(value) / log(base);
}

function floatFunction(name: string, compute: (value: number) => number): Callable {
  return callable(name, [1, 1], (value) => {
    const number = asFloat(value);
    const result = compute(number);
    const isOutOfRange = Number.isNaN(result)
      ? !Number.isNaN(number)
      : result === Infinity && number !== Infinity;
    if (isOutOfRange) throw new PythonError(`${name}() has no value at ${str(value)}`);
    return result;
  });
}

const roundingFunction = (name: string, compute: (value: number) => number): Callable =>
  callable(name, [1, 1], (value) => toInt(typeof value === 'bigint' ? value : compute(asFloat(value))));

export const calculatorDialect: ExpressionDialect = {
  names: new Map(Object.entries({ pi: Math.PI, e: Math.E })),
  functions: [
    ...basicFunctions,
    callable('rand', [0, 0], () => Math.random()),
    callable('randint', [1, 1], (top) => toInt(Math.random() * asFloat(top))),
    callable('round', [1, 2], round),
    callable('log', [1, 2], logToBase),
    floatFunction('sqrt', Math.sqrt),
    floatFunction('exp', Math.exp),
    roundingFunction('floor', Math.floor),
    roundingFunction('ceil', Math.ceil),
  ],
  collections: false,
  seconds: 5,
};

/** The Python text of the expression's value. Throws if it has none. */
export const calculate = (expression: string): string => str(evaluate(expression, calculatorDialect));
