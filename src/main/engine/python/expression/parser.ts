// Recursive descent over Python's expression grammar, loosest operators first.
import { LeftOut } from '../errors.ts';
import type { Operator } from './arithmetic.ts';
import type { Comparator } from './comparison.ts';
import { constant, levelsOf, refused, type Node, type Target } from './syntax.ts';
import { TokenQueue } from './tokens.ts';

/** Together these keep the parser and the evaluator well within the stack. */
const maxNesting = 100;
const maxHeight = 500;

const operatorLevels = [['|'], ['^'], ['&'], ['<<', '>>'], ['+', '-'], ['*', '/', '//', '%', '@']] as const;
const assignments = ['=', ...[...operatorLevels.flat(), '**'].map((operator) => `${operator}=`)];

const tooDeep = (): LeftOut => new LeftOut('(((…)))');

const pair = (key: Node, value: Node): Node => ({ kind: 'tuple', parts: [key, value] });

class Parser extends TokenQueue {
  #depth = 0;

  /** Of several statements CARL evaluates the first. */
  statements(): Node {
    const first = this.#statement();
    while (this.take(';') && !this.isAt('')) this.#statement();
    this.expect('');
    return first;
  }

  #statement(): Node {
    const read = (): Node => this.#tupleOrOne(() => this.#expression(), ['', ';', '=']);
    let node = read();
    if (!this.isAt(...assignments)) return node;
    while (this.isAt(...assignments)) {
      if (!isAssignable(node)) throw this.fault();
      this.next();
      node = read();
    }
    return { kind: 'assignment', parts: [node] };
  }

  #nested<Result>(read: () => Result): Result {
    if (++this.#depth > maxNesting) throw tooDeep();
    const result = read();
    this.#depth--;
    return result;
  }

  /** Syntax that Python parses and CARL then refuses. `read` moves past it. */
  #refuse(read: () => unknown): Node {
    const error = this.fault('CARL does not allow this in an expression');
    read();
    return refused(error);
  }

  #leaveOut(sample: string, read: () => unknown): Node {
    read();
    return refused(new LeftOut(sample));
  }

  /** The items after the first, with commas between them and perhaps one at the end. */
  #moreItems<Item>(first: Item, read: () => Item, closers: string[]): Item[] {
    const items = [first];
    while (this.take(',') && !this.isAt(...closers)) items.push(read());
    return items;
  }

  #tupleOrOne(read: () => Node, closers: string[], first = read()): Node {
    return this.isAt(',') ? { kind: 'tuple', parts: this.#moreItems(first, read, closers) } : first;
  }

  #expression(): Node {
    return this.#nested(() => {
      if (this.isAt('lambda')) return this.#refuse(() => this.#lambda());
      const value = this.#logic('or');
      if (!this.take('if')) return value;
      const test = this.#logic('or');
      this.expect('else');
      return { kind: 'choice', parts: [test, value, this.#expression()] };
    });
  }

  #lambda(): void {
    this.next();
    while (this.peek().kind === 'name' || this.isAt(',')) this.next();
    this.expect(':');
    this.#expression();
  }

  #logic(kind: 'or' | 'and'): Node {
    const read = (): Node => (kind === 'or' ? this.#logic('and') : this.#negation());
    const first = read();
    const parts = [first];
    while (this.take(kind)) parts.push(read());
    return parts.length > 1 ? { kind, parts } : first;
  }

  #negation(): Node {
    if (this.take('not')) return { kind: 'not', parts: [this.#nested(() => this.#negation())] };
    const parts: [Node, ...Node[]] = [this.#operation()];
    const comparators: Comparator[] = [];
    for (let comparator = this.#comparator(); comparator; comparator = this.#comparator()) {
      comparators.push(comparator);
      parts.push(this.#operation());
    }
    return comparators.length > 0 ? { kind: 'comparison', comparators, parts } : parts[0];
  }

  #comparator(): Comparator | undefined {
    if (this.take('is')) return this.take('not') ? 'is not' : 'is';
    if (!this.take('not')) return this.take('==', '!=', '<', '<=', '>', '>=', 'in');
    this.expect('in');
    return 'not in';
  }

  #operation(level = 0): Node {
    const operators: readonly (Operator | '@')[] | undefined = operatorLevels[level];
    if (!operators) return this.#factor();
    let left = this.#operation(level + 1);
    while (this.isAt(...operators)) {
      const token = this.next();
      const right = this.#operation(level + 1);
      if (token.text === '@') left = refused(this.fault('No value has the operator @', token));
      else left = { kind: 'operation', operator: token.text as Operator, parts: [left, right] };
    }
    return left;
  }

  #factor(): Node {
    const sign = this.take('+', '-', '~');
    if (sign) return { kind: 'sign', sign, parts: [this.#nested(() => this.#factor())] };
    const base = this.#primary();
    if (!this.take('**')) return base;
    return { kind: 'operation', operator: '**', parts: [base, this.#nested(() => this.#factor())] };
  }

  #primary(): Node {
    for (let node = this.#atom(); ;) {
      if (this.take('.')) node = { kind: 'attribute', name: this.name(), parts: [node] };
      else if (this.take('('))
        node = { kind: 'call', parts: [node, ...this.#closedBy(')', this.#arguments())] };
      else if (this.take('[')) node = this.#closedBy(']', this.#subscript(node));
      else return node;
    }
  }

  #closedBy<Inside>(closer: string, inside: Inside): Inside {
    this.expect(closer);
    return inside;
  }

  #arguments(): Node[] {
    if (this.isAt(')')) return [];
    const read = (): Node => {
      if (this.isAt('*', '**')) return this.#refuse(() => [this.next(), this.#expression()]);
      if (this.peek(1).text !== '=') return this.#element();
      return this.#leaveOut(`${this.name()}=…`, () => [this.next(), this.#expression()]);
    };
    const first = read();
    return this.isAt('for') ? [this.#comprehension('list', first)] : this.#moreItems(first, read, [')']);
  }

  #subscript(target: Node): Node {
    const bound = (): Node => (this.isAt(':', ']') ? constant(null) : this.#expression());
    const first = this.isAt(':') ? constant(null) : this.#expression();
    if (!this.take(':'))
      return { kind: 'item', parts: [target, this.#tupleOrOne(() => this.#expression(), [']'], first)] };
    return { kind: 'slice', parts: [target, first, bound(), this.take(':') ? bound() : constant(null)] };
  }

  /** An item inside brackets. */
  #element(): Node {
    if (this.take('*')) return this.#leaveOut('[*…]', () => this.#expression());
    if (this.peek(1).text !== ':=') return this.#expression();
    return this.#refuse(() => [this.name(), this.next(), this.#expression()]);
  }

  #atom(): Node {
    if (this.peek().kind === 'literal') return this.#literal();
    if (this.take('(')) return this.#closedBy(')', this.#sequence('tuple', ')'));
    if (this.take('[')) return this.#closedBy(']', this.#sequence('list', ']'));
    if (this.take('{')) return this.#closedBy('}', this.#braces());
    return { kind: 'name', name: this.name(), parts: [] };
  }

  /** Quoted texts that stand side by side are one text. */
  #literal(): Node {
    const tokens = [this.next()];
    const isQuoted = (text = ''): boolean => /['"]$/.test(text);
    while (isQuoted(tokens[0]?.text) && isQuoted(this.peek().text)) tokens.push(this.next());
    const values = tokens.map((token) => (token.kind === 'literal' ? token.value : null));
    const value = values.find((each) => each instanceof LeftOut) ?? values[0] ?? null;
    if (value instanceof LeftOut) return refused(value);
    return constant(values.length > 1 ? (values as string[]).join('') : value);
  }

  #sequence(kind: 'list' | 'tuple', closer: string): Node {
    if (this.isAt(closer)) return { kind, parts: [] };
    const first = this.#element();
    if (this.isAt('for')) return this.#comprehension('list', first);
    if (kind === 'tuple' && !this.isAt(',')) return first;
    return { kind, parts: this.#moreItems(first, () => this.#element(), [closer]) };
  }

  #braces(): Node {
    if (this.isAt('}')) return { kind: 'dict', parts: [] };
    const key = this.isAt('**') ? undefined : this.#element();
    if (key && this.isAt('for')) return this.#refuse(() => this.#loops(key));
    if (key && !this.isAt(':'))
      return { kind: 'set', parts: this.#moreItems(key, () => this.#element(), ['}']) };
    const first = this.#entry(key);
    if (this.isAt('for')) return this.#comprehension('dict', first);
    return { kind: 'dict', parts: this.#moreItems(first, () => this.#entry(), ['}']) };
  }

  #entry(key?: Node): Node {
    if (!key && this.take('**')) return this.#leaveOut('{**…}', () => this.#expression());
    return pair(this.#closedBy(':', key ?? this.#expression()), this.#expression());
  }

  #comprehension(builds: 'list' | 'dict', element: Node): Node {
    return { kind: 'comprehension', builds, parts: [this.#loops(element)] };
  }

  #loops(element: Node): Node {
    if (!this.take('for')) return element;
    return this.#nested(() => {
      const target = this.#closedBy('in', this.#targets());
      const items = this.#logic('or');
      const tests: Node[] = [];
      while (this.take('if')) tests.push(this.#logic('or'));
      return { kind: 'loop', target, parts: [items, this.#loops(element), ...tests] };
    });
  }

  #targets(): Target {
    const read = (): Target => {
      const opener = this.take('(', '[');
      if (!opener) return this.name();
      return this.#closedBy(
        opener === '(' ? ')' : ']',
        this.#nested(() => this.#targets()),
      );
    };
    const first = read();
    return this.isAt(',') ? this.#moreItems(first, read, ['in', ')', ']']) : first;
  }
}

function isAssignable({ kind, parts }: Node): boolean {
  if (kind === 'list' || kind === 'tuple') return parts.every(isAssignable);
  return ['name', 'attribute', 'item', 'slice'].includes(kind);
}

export function parseExpression(source: string): Node {
  const root = new Parser(source).statements();
  if (!levelsOf(root).drop(maxHeight).next().done) throw tooDeep();
  return root;
}
