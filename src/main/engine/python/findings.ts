// What preflight says of the pieces of Python in a step.
import { finding, type Finding } from '../../messages/findings/index.ts';
import { calculatorDialect } from './calculator.ts';
import { faultOf, LeftOut } from './errors.ts';
import { reviewExpression, type Remark } from './expression/review.ts';
import { templateFault, UnknownName } from './format.ts';
import { translatePattern } from './pattern.ts';

export const shortened = (source: string): string =>
  source.length > 80 ? `${source.slice(0, 79)}…` : source;

const leftOut = (source: string, sample: string): Finding =>
  finding('python-left-out', { source: shortened(source), sample });

export function checkPattern(pattern: string): Finding[] {
  const fault = faultOf(() => translatePattern(pattern));
  if (fault instanceof LeftOut) return [leftOut(pattern, fault.sample)];
  return fault ? [finding('pattern-invalid', { source: shortened(pattern), sample: fault.near })] : [];
}

/** `key` is the field that holds the template, and `name` the one value that it is given. */
export function checkFormat(key: string, template: string, name: string): Finding[] {
  const fault = templateFault(template, [name]);
  if (!fault) return [];
  if (fault instanceof LeftOut) return [leftOut(template, fault.sample)];
  const sample = shortened(fault instanceof UnknownName ? `{${fault.field}}` : fault.near);
  return [finding('format-invalid', { key, sample, placeholder: `{${name}}` })];
}

/** For an expression in which an error counts as false. */
export function conditionFindings(expression: string, remarks: readonly Remark[]): Finding[] {
  const source = shortened(expression);
  return remarks.flatMap(({ kind, sample }) => {
    if (kind === 'left-out') return leftOut(source, sample);
    if (kind === 'syntax') return finding('condition-syntax', { source, sample });
    if (kind === 'unknown-name') return finding('condition-unknown-name', { source, sample });
    return kind === 'assignment' ? finding('condition-assigns', { source }) : [];
  });
}

/** For an expression in which an error drops an item. */
export function predicateFindings(expression: string, remarks: readonly Remark[]): Finding[] {
  const source = shortened(expression);
  return remarks.flatMap(({ kind, sample }) => {
    if (kind === 'left-out') return leftOut(source, sample);
    if (kind === 'syntax' || kind === 'unknown-name') return finding('predicate-invalid', { source, sample });
    return kind === 'assignment' ? finding('predicate-assigns', { source }) : [];
  });
}

export function checkCalculation(expression: string): Finding[] {
  const source = shortened(expression);
  return reviewExpression(expression, calculatorDialect).flatMap((remark) => {
    const { kind, sample } = remark;
    if (kind === 'syntax' || kind === 'unknown-name')
      return finding('calculator-invalid', { source, sample });
    if (kind === 'exclusive-or') return finding('calculator-exclusive-or', { source });
    return conditionFindings(source, [remark]);
  });
}
