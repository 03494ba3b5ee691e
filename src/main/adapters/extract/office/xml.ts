import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { damaged } from '../extraction.ts';
import type { Zip } from './zip.ts';

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix, which differs from one program to another. */
export interface Visitor {
  /** `skip` leaves out the element's content and its `close`. `ancestors` ends with the parent. */
  open?(name: string, attributes: Attributes, ancestors: readonly string[]): 'skip' | void;
  text?(text: string, parent: string): void;
  close?(name: string): void;
}

const maxDepth = 1000;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** An attribute that has a prefix, whichever it is. */
export function prefixed(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (key.endsWith(`:${name}`)) return attributes[key];
  return undefined;
}

function encodingOf(start: Buffer): string {
  if (start[0] === 0xff || start[1] === 0) return 'utf-16le';
  return start[0] === 0xfe ? 'utf-16be' : 'utf-8';
}

/** Streams a part through the visitor. No entity that the file defines is expanded, and nothing is fetched. */
export async function walkXml(zip: Zip, path: string, visitor: Visitor): Promise<void> {
  const ancestors: string[] = [];
  let skippedDepth = 0;
  let hasRoot = false;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        hasRoot = true;
        if (ancestors.length + skippedDepth > maxDepth) throw damaged();
        if (skippedDepth > 0 || visitor.open?.(name, attributes, ancestors) === 'skip') skippedDepth += 1;
        else ancestors.push(name);
      },
      ontext(text) {
        if (skippedDepth === 0) visitor.text?.(text, ancestors.at(-1) ?? '');
      },
      onclosetag() {
        if (skippedDepth > 0) return void (skippedDepth -= 1);
        const name = ancestors.pop() ?? '';
        visitor.close?.(name);
      },
    },
    { xmlMode: true },
  );
  let decoder: TextDecoder | undefined;
  for await (const piece of zip.read(path)) {
    decoder ??= new TextDecoder(encodingOf(piece));
    parser.write(decoder.decode(piece, { stream: true }));
  }
  if (!hasRoot || ancestors.length + skippedDepth > 0) throw damaged();
}

export interface Relationships {
  /** The path of a part, by the id under which another refers to it. */
  byId: Map<string, string>;
  /** The parts of one type, such as `styles`. */
  ofType(type: string): string[];
}

/** The parts that a part refers to, or with `''` those of the whole file. Addresses outside the file are left out. */
export async function relationshipsOf(zip: Zip, part: string): Promise<Relationships> {
  const folder = posix.dirname(part);
  const listing = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const found: { id: string; type: string; path: string }[] = [];
  if (zip.has(listing)) {
    await walkXml(zip, listing, {
      open(_name, { Id: id, Type: type = '', Target: target, TargetMode: mode }) {
        if (!id || !target || mode === 'External') return;
        const path = posix.join(target.startsWith('/') ? '.' : folder, target);
        found.push({ id, type: posix.basename(type), path });
      },
    });
  }
  return {
    byId: new Map(found.map(({ id, path }) => [id, path])),
    ofType: (wanted) =>
      found.filter(({ type, path }) => type === wanted && zip.has(path)).map(({ path }) => path),
  };
}
