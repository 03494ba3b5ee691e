import { LeftOut, PythonError } from '../errors.ts';
import { bitCount, magnitude } from '../numbers.ts';
import { limitBits, limitLength } from './limits.ts';
import {
  asFloat,
  asInt,
  asNumber,
  dict,
  hashOf,
  isDict,
  isSequence,
  isSetLike,
  itemsOf,
  set,
  wrongType,
  type Collection,
  type Value,
} from './values.ts';

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**' | '<<' | '>>' | '&' | '|' | '^';

const maxPowerOperand = 4_000_000;
const maxShift = 10_000n;

function divisor<Kind extends bigint | number>(value: Kind): Kind {
  if (Number(value) === 0) throw new PythonError('Division by zero');
  return value;
}

function limitPower(...operands: (bigint | number)[]): void {
  if (operands.some((operand) => Math.abs(Number(operand)) > maxPowerOperand))
    throw new PythonError(`** takes no operand over ${maxPowerOperand}`);
}

function shiftCount(value: bigint, count: bigint): bigint {
  if (count < 0n || count > maxShift || !Number.isFinite(Number(value)))
    throw new PythonError('The shift is out of range');
  return count;
}

const intModulo = (left: bigint, right: bigint): bigint => ((left % divisor(right)) + right) % right;

/** Rounds once, so it is right even where the operands do not fit a float. */
function intDivide(left: bigint, right: bigint): number {
  const [top, bottom] = [magnitude(left), magnitude(divisor(right))];
  const shift = 64 + bitCount(bottom) - bitCount(top);
  const [scaledTop, scaledBottom] = [
    top << BigInt(Math.max(shift, 0)),
    bottom << BigInt(Math.max(-shift, 0)),
  ];
  const inexact = BigInt(scaledTop % scaledBottom !== 0n);
  const half = Math.trunc(shift / 2);
  const size =
    top === 0n ? 0 : Number((scaledTop / scaledBottom) | inexact) * 2 ** -half * 2 ** (half - shift);
  if (size === Infinity) throw new PythonError('The quotient is too large for a float');
  return left < 0n === right < 0n ? size : -size;
}

function intPower(base: bigint, exponent: bigint): Value {
  limitPower(base, exponent);
  if (exponent < 0n) return floatPower(Number(base), Number(exponent));
  limitBits(Math.log2(Number(magnitude(base))) * Number(exponent));
  return base ** exponent;
}

function floatModulo(left: number, right: number): number {
  const rest = left % divisor(right);
  if (rest === 0) return right < 0 ? -0 : 0;
  return rest < 0 === right < 0 ? rest : rest + right;
}

function floatFloorDivide(left: number, right: number): number {
  const rest = left % divisor(right);
  const quotient = (left - rest) / right - Number(rest !== 0 && rest < 0 !== right < 0);
  if (quotient === 0) return 1 / (left / right) < 0 ? -0 : 0;
  return -Math.round(-quotient);
}

function floatPower(base: number, exponent: number): number {
  limitPower(base, exponent);
  if (exponent < 0) divisor(base);
  if (base < 0 && Math.abs(exponent % 1) > 0) throw new LeftOut('(-1) ** 0.5');
  const power = base === 1 ? 1 : base ** exponent;
  if (Math.abs(power) === Infinity) throw new PythonError('The power is too large for a float');
  return power;
}

const onInts: Record<Operator, (left: bigint, right: bigint) => Value> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': intDivide,
  '//': (left, right) => (left - intModulo(left, right)) / right,
  '%': intModulo,
  '**': intPower,
  '<<': (left, right) => left << shiftCount(left, right),
  '>>': (left, right) => left >> shiftCount(left, right),
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
};

const onFloats: Partial<Record<Operator, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / divisor(right),
  '//': floatFloorDivide,
  '%': floatModulo,
  '**': floatPower,
};

const keptInSet: Partial<Record<Operator, (inLeft: boolean, inRight: boolean) => boolean>> = {
  '|': () => true,
  '&': (inLeft, inRight) => inLeft && inRight,
  '-': (_inLeft, inRight) => !inRight,
  '^': (inLeft, inRight) => inLeft !== inRight,
};

function onSets(operator: Operator, left: Value, right: Value): Value | undefined {
  const keeps = keptInSet[operator];
  const isView = (value: Value): boolean => isSetLike(value) && value.kind !== 'set';
  if (!keeps || !(isView(left) || isView(right) || (isSetLike(left) && isSetLike(right)))) return undefined;
  const [inLeft, inRight] = [new Set(itemsOf(left).map(hashOf)), new Set(itemsOf(right).map(hashOf))];
  const both = [...itemsOf(left), ...itemsOf(right)];
  return set(both.filter((item) => keeps(inLeft.has(hashOf(item)), inRight.has(hashOf(item)))));
}

function join(left: Value, right: Value): Value | undefined {
  const areTexts = typeof left === 'string' && typeof right === 'string';
  if (!areTexts && !(isSequence(left) && isSequence(right) && left.kind === right.kind)) return undefined;
  const items = [...itemsOf(left), ...itemsOf(right)];
  limitLength(items.length);
  return areTexts ? left + right : { ...(left as Collection), items };
}

function repeat(sequence: Value, times: Value): Value | undefined {
  if (typeof sequence !== 'string' && !isSequence(sequence)) return undefined;
  const items = itemsOf(sequence);
  const count = Math.max(0, Number(asInt(times)));
  const length = items.length && items.length * count;
  limitLength(length);
  if (typeof sequence === 'string') return length ? sequence.repeat(count) : '';
  return { ...sequence, items: Array.from({ length }, (_, index) => items[index % items.length] ?? null) };
}

/** Without a conversion in it, `text % number` is a plain error: the usual slip of a number that is still text. */
export const isPercentFormat = (text: string): boolean =>
  /%(\([^()]*\))?[-#+ \d*.]*[hlL]?[diouxXeEfFgGcrsa]/.test(text.replaceAll('%%', ''));

function onOthers(operator: Operator, left: Value, right: Value): Value | undefined {
  if (operator === '+') return join(left, right);
  if (operator === '*') return repeat(left, right) ?? repeat(right, left);
  if (operator === '|' && isDict(left) && isDict(right))
    return dict([...left.entries.values(), ...right.entries.values()]);
  if (
    operator === '%' &&
    typeof left === 'string' &&
    (isPercentFormat(left) || isSequence(right) || isDict(right))
  )
    throw new LeftOut("'%s' % …");
  return onSets(operator, left, right);
}

export function applyOperator(operator: Operator, left: Value, right: Value): Value {
  const [first, second] = [asNumber(left), asNumber(right)];
  if (typeof first === 'bigint' && typeof second === 'bigint') {
    const result = onInts[operator](first, second);
    return typeof left === 'boolean' && typeof right === 'boolean' && '&|^'.includes(operator)
      ? result === 1n
      : result;
  }
  const result =
    first === undefined || second === undefined
      ? onOthers(operator, left, right)
      : onFloats[operator]?.(asFloat(first), asFloat(second));
  if (result === undefined) throw wrongType(operator, left, right);
  return result;
}

export function applySign(sign: '+' | '-' | '~', operand: Value): Value {
  const number = asNumber(operand);
  if (number === undefined || (sign === '~' && typeof number === 'number')) throw wrongType(sign, operand);
  if (sign === '+') return number;
  return sign === '-' ? -number : ~number;
}
