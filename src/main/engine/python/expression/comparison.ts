import { textOrder } from '../text.ts';
import { LeftOut } from '../errors.ts';
import {
  asNumber,
  asText,
  hashOf,
  isCollection,
  isDict,
  isSequence,
  isSetLike,
  itemsOf,
  valueAt,
  wrongType,
  type Collection,
  type Value,
} from './values.ts';

export type Comparator = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in' | 'is' | 'is not';

function isSubset(part: Collection, whole: Collection): boolean {
  if (part.kind === 'dict_items' || whole.kind === 'dict_items') {
    const keyOf = (item: Value): string => hashOf(isSequence(item) ? (item.items[0] ?? null) : item);
    const candidates = Map.groupBy(whole.items, keyOf);
    return part.items.every((item) => candidates.get(keyOf(item))?.some((other) => equal(item, other)));
  }
  const hashes = new Set(whole.items.map(hashOf));
  return part.items.every((item) => hashes.has(hashOf(item)));
}

/** Negative, zero or positive; NaN if either is. A whole number and a float are compared exactly. */
function numberOrder(left: bigint | number, right: bigint | number): number {
  if (left < right) return -1;
  if (left > right) return 1;
  return left >= right ? 0 : NaN;
}

export function equal(left: Value, right: Value): boolean {
  if (left === right) return true;
  const [first, second] = [asNumber(left), asNumber(right)];
  if (first !== undefined && second !== undefined) return numberOrder(first, second) === 0;
  if (isDict(left) && isDict(right)) {
    const isShared = ([key, value]: readonly [Value, Value]): boolean => {
      const other = valueAt(right, key);
      return other !== undefined && equal(value, other);
    };
    return left.entries.size === right.entries.size && left.entries.values().every(isShared);
  }
  if (!isCollection(left) || !isCollection(right) || left.items.length !== right.items.length) return false;
  if (isSetLike(left) && isSetLike(right)) return isSubset(left, right);
  return isSequence(left) && left.kind === right.kind && firstDifference(left, right) < 0;
}

function firstDifference(left: Collection, right: Collection): number {
  return left.items.findIndex(
    (item, index) => index < right.items.length && !equal(item, right.items[index] ?? null),
  );
}

/** Negative, zero or positive; NaN if neither comes first and they are not equal. */
export function order(left: Value, right: Value): number {
  const [first, second] = [asNumber(left), asNumber(right)];
  if (first !== undefined && second !== undefined) return numberOrder(first, second);
  if (typeof left === 'string' && typeof right === 'string') return textOrder(left, right);
  if (isSetLike(left) && isSetLike(right)) {
    const sizes = left.items.length - right.items.length;
    return (sizes < 0 ? isSubset(left, right) : isSubset(right, left)) ? sizes : NaN;
  }
  if (!isSequence(left) || !isSequence(right) || left.kind !== right.kind)
    throw wrongType('Ordering', left, right);
  const index = firstDifference(left, right);
  if (index < 0) return left.items.length - right.items.length;
  return order(left.items[index] ?? null, right.items[index] ?? null);
}

function isIn(item: Value, container: Value): boolean {
  if (typeof container === 'string') return container.includes(asText(item));
  if (isDict(container)) return valueAt(container, item) !== undefined;
  if (isSetLike(container) && container.kind !== 'dict_items' && !isSetLike(item))
    return container.items.map(hashOf).includes(hashOf(item));
  return itemsOf(container).some((member) => equal(item, member));
}

export const isSingleton = (value: Value): boolean => value === null || typeof value === 'boolean';

/** Whether two other values are one object depends on the Python that runs them. */
function isSame(left: Value, right: Value): boolean {
  if (!isSingleton(left) && !isSingleton(right)) throw new LeftOut('a is b');
  return left === right;
}

export const comparators: Record<Comparator, (left: Value, right: Value) => boolean> = {
  '==': equal,
  '!=': (left, right) => !equal(left, right),
  '<': (left, right) => order(left, right) < 0,
  '<=': (left, right) => order(left, right) <= 0,
  '>': (left, right) => order(left, right) > 0,
  '>=': (left, right) => order(left, right) >= 0,
  in: isIn,
  'not in': (left, right) => !isIn(left, right),
  is: isSame,
  'is not': (left, right) => !isSame(left, right),
};
