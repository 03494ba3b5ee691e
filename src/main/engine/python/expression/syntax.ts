import type { LeftOut, PythonError } from '../errors.ts';
import type { Operator } from './arithmetic.ts';
import type { Comparator } from './comparison.ts';
import type { Value } from './values.ts';

/** Every node keeps its children in `parts`, so a tree can be walked without knowing the kinds. */
export type Node =
  | { kind: 'constant'; value: Value; parts: [] }
  | { kind: 'name'; name: string; parts: [] }
  /** It parses, but is an error once it is reached. */
  | { kind: 'refused'; error: PythonError | LeftOut; parts: [] }
  | { kind: 'list' | 'tuple' | 'set' | 'and' | 'or'; parts: Node[] }
  /** Each part is a tuple of a key and a value. */
  | { kind: 'dict'; parts: Node[] }
  | { kind: 'not'; parts: [operand: Node] }
  | { kind: 'sign'; sign: '+' | '-' | '~'; parts: [operand: Node] }
  | { kind: 'operation'; operator: Operator; parts: [left: Node, right: Node] }
  | { kind: 'comparison'; comparators: Comparator[]; parts: [Node, ...Node[]] }
  | { kind: 'choice'; parts: [test: Node, ifTrue: Node, ifFalse: Node] }
  | { kind: 'attribute'; name: string; parts: [target: Node] }
  | { kind: 'item'; parts: [target: Node, key: Node] }
  | { kind: 'slice'; parts: [target: Node, ...bounds: Node[]] }
  | { kind: 'call'; parts: [callee: Node, ...args: Node[]] }
  /** Its part is the outermost loop. The loops of a dict yield tuples of a key and a value. */
  | { kind: 'comprehension'; builds: 'list' | 'dict'; parts: [loop: Node] }
  /** The body is the next loop, or else what is yielded. */
  | { kind: 'loop'; target: Target; parts: [items: Node, body: Node, ...tests: Node[]] }
  /** `name = x`, of which only `x` is evaluated. */
  | { kind: 'assignment'; parts: [value: Node] };

/** What follows `for`: a name, or several that unpack an item. */
export type Target = string | Target[];

export const constant = (value: Value): Node => ({ kind: 'constant', value, parts: [] });

export const refused = (error: PythonError | LeftOut): Node => ({ kind: 'refused', error, parts: [] });

/** The tree level by level, without recursion: its height is not known yet. */
export function* levelsOf(root: Node): Generator<Node[]> {
  for (let level = [root]; level.length > 0; level = level.flatMap((node): Node[] => node.parts)) yield level;
}
