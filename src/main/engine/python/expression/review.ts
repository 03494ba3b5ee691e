// What can be said of an expression without its value.
import { LeftOut, PythonError } from '../errors.ts';
import { strip } from '../text.ts';
import { isPercentFormat } from './arithmetic.ts';
import { isSingleton } from './comparison.ts';
import { collectionKinds, functionNamed, type ExpressionDialect } from './dialect.ts';
import { isForbidden, isLeftOutMethod, isMethod } from './lookup.ts';
import { parseExpression } from './parser.ts';
import { levelsOf, type Node, type Target } from './syntax.ts';

export interface Remark {
  /** The last two are no faults in themselves: `^`, and `int` or `float` of the bare value. */
  kind: 'syntax' | 'left-out' | 'unknown-name' | 'assignment' | 'exclusive-or' | 'converts-value';
  /** The name, or the piece of the source. */
  sample: string;
}

const remarkOn = (error: PythonError | LeftOut): Remark =>
  error instanceof LeftOut
    ? { kind: 'left-out', sample: error.sample }
    : { kind: 'syntax', sample: error.near };

const namesIn = (target: Target): string[] =>
  typeof target === 'string' ? [target] : target.flatMap(namesIn);

/** Trimming and changing case do not get a header out of a text. */
function isBareValue(node: Node | undefined, dialect: ExpressionDialect): boolean {
  const callee = node?.kind === 'call' ? node.parts[0] : undefined;
  if (callee?.kind === 'attribute' && ['strip', 'lower', 'upper'].includes(callee.name))
    return isBareValue(callee.parts[0], dialect);
  return node?.kind === 'name' && dialect.names.has(node.name);
}

function reviewCall([callee, ...args]: [Node, ...Node[]], dialect: ExpressionDialect): Remark | undefined {
  if (callee.kind === 'attribute' && !isMethod(callee.name) && !isForbidden(callee.name))
    return { kind: isLeftOutMethod(callee.name) ? 'left-out' : 'unknown-name', sample: `.${callee.name}()` };
  if (callee.kind !== 'name') return undefined;
  if (callee.name === 'int' && args.length === 2) return { kind: 'left-out', sample: 'int(text, base)' };
  const converts = ['int', 'float'].includes(callee.name) && isBareValue(args[0], dialect);
  return converts ? { kind: 'converts-value', sample: `${callee.name}()` } : undefined;
}

function comparesIdentity({ comparators, parts }: Extract<Node, { kind: 'comparison' }>): boolean {
  const isPlain = (node: Node): boolean => node.kind === 'constant' && isSingleton(node.value);
  return comparators.some(
    (comparator, index) => comparator.startsWith('is') && !parts.slice(index, index + 2).some(isPlain),
  );
}

function reviewNode(
  node: Node,
  dialect: ExpressionDialect,
  loopNames: ReadonlySet<string>,
): Remark | undefined {
  if (!dialect.collections && collectionKinds.includes(node.kind))
    return { kind: 'syntax', sample: node.kind === 'tuple' ? ',' : '[…]' };
  switch (node.kind) {
    case 'refused':
      return remarkOn(node.error);
    case 'assignment':
      return { kind: 'assignment', sample: '=' };
    case 'name': {
      const isKnown =
        dialect.names.has(node.name) || loopNames.has(node.name) || functionNamed(dialect, node.name);
      return isKnown ? undefined : { kind: 'unknown-name', sample: node.name };
    }
    case 'attribute':
      return isForbidden(node.name) ? { kind: 'syntax', sample: `.${node.name}` } : undefined;
    case 'call':
      return reviewCall(node.parts, dialect);
    case 'comparison':
      return comparesIdentity(node) ? { kind: 'left-out', sample: 'a is b' } : undefined;
    case 'operation': {
      const [left] = node.parts;
      const isFormat =
        left.kind === 'constant' && typeof left.value === 'string' && isPercentFormat(left.value);
      if (node.operator === '%' && isFormat) return { kind: 'left-out', sample: "'%s' % …" };
      return node.operator === '^' ? { kind: 'exclusive-or', sample: '^' } : undefined;
    }
    default:
      return undefined;
  }
}

/** The first remark of each kind. */
export function reviewExpression(source: string, dialect: ExpressionDialect): Remark[] {
  let nodes: Node[];
  try {
    nodes = [...levelsOf(parseExpression(strip(source)))].flat();
  } catch (error) {
    if (error instanceof PythonError || error instanceof LeftOut) return [remarkOn(error)];
    throw error;
  }
  const loopNames = new Set(nodes.flatMap((node) => (node.kind === 'loop' ? namesIn(node.target) : [])));
  const remarks = nodes.flatMap((node) => reviewNode(node, dialect, loopNames) ?? []);
  return [...Map.groupBy(remarks, (remark) => remark.kind).values()].flatMap((alike) => alike.slice(0, 1));
}
