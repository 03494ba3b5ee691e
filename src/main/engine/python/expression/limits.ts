// An expression's clock is read between operations, so no single operation may be able to take long.
import { RepriseError } from '../../../messages/errors/index.ts';
import { PythonError } from '../errors.ts';
import { bitCount } from '../numbers.ts';
import { isCollection, isDict, type Value } from './values.ts';

const maxLength = 100_000;
const maxWeight = 2 ** 21;
const charactersPerUnit = 16;
const bitsPerUnit = 4;

/** CARL's own limit on a text or a list, so passing it is an ordinary error. */
export function limitLength(length: number): void {
  if (length > maxLength) throw new PythonError(`The result would be over ${maxLength} long`);
}

/** Python would get there in the end, so this fails the step, as running out of time does. */
function limitWeight(weight: number): void {
  if (weight > maxWeight) throw new RepriseError('python-value-too-large');
}

export const limitCharacters = (count: number): void => limitWeight(count / charactersPerUnit);

export const limitBits = (count: number): void => limitWeight(count / bitsPerUnit);

const knownWeights = new WeakMap<object, number>();

/** Roughly the work of printing the value. A list that holds another many times over weighs as many of it. */
function weightOf(value: Value): number {
  if (typeof value === 'string') return 1 + value.length / charactersPerUnit;
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? 1 : bitCount(value) / bitsPerUnit;
  if (!isCollection(value) && !isDict(value)) return 1;
  let weight = knownWeights.get(value);
  if (weight === undefined) {
    weight = 1;
    for (const item of isDict(value) ? [...value.entries.values()].flat() : value.items) {
      weight += weightOf(item);
      limitWeight(weight);
    }
    knownWeights.set(value, weight);
  }
  return weight;
}

/** For a value that the expression has just built. */
export function limited<Built extends Value>(value: Built): Built {
  limitWeight(weightOf(value));
  return value;
}
