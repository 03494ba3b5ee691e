import { chainsNamed, chainsWithIdStarting, findChainRow, type ChainRow } from '../../library/chains/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { importChainFile } from './chain-file.ts';
import { followChainFile } from '../files/edit.ts';
import { asSpelledOnDisk, expandHome } from '../files/paths.ts';
import { getChain, type SavedChain } from './saved-chain.ts';

type Found = { id: string; versionNumber?: number };

const maxCandidatesShown = 10;
const looksLikePath = /[/\\]|\.json$/i;

function ambiguity(chain: string, rows: readonly ChainRow[]): RepriseError {
  const lines = rows
    .slice(0, maxCandidatesShown)
    .map(({ id, name, sourcePath }) => `  ${[id, name, sourcePath].filter(Boolean).join('  ')}`);
  const candidates = [...lines, ...(rows.length > lines.length ? ['  …'] : [])].join('\n');
  return new RepriseError('chain-ambiguous', { chain, count: rows.length, candidates });
}

/** By its id, its name as spelled, its name in any case, or the start of its id: the first way that finds any. */
function candidatesFor({ library }: App, chain: string, inBin: boolean): ChainRow[] {
  const named = chainsNamed(library, chain);
  const ways = [
    [findChainRow(library, chain)],
    named.filter(({ name }) => name.normalize() === chain.normalize()),
    named,
    chain.length < 6 ? [] : chainsWithIdStarting(library, chain),
  ];
  const isInPlace = (row: ChainRow | undefined): row is ChainRow =>
    row !== undefined && (row.deletedAt !== null) === inBin;
  return ways.map((rows) => rows.filter(isInPlace)).find((rows) => rows.length > 0) ?? [];
}

/** The id of the one chain that goes by this id or name. It saves no file. */
export function lookUpChain(app: App, chain: string, { inBin = false } = {}): string | undefined {
  const rows = candidatesFor(app, chain, inBin);
  if (rows.length > 1) throw ambiguity(chain, rows);
  return rows[0]?.id;
}

async function openFile(app: App, path: string): Promise<Found> {
  const saved = await importChainFile(app, path);
  if (!saved.added) await app.library.whenFree(() => followChainFile(app, saved.id, path));
  return saved;
}

async function find(app: App, chain: string): Promise<Found> {
  const path = asSpelledOnDisk(expandHome(chain));
  if (path && looksLikePath.test(chain)) return openFile(app, path);
  const id = lookUpChain(app, chain);
  if (id) return { id };
  if (path) return openFile(app, path);
  const [binned] = candidatesFor(app, chain, true);
  if (binned) throw new RepriseError('chain-in-bin', { name: binned.name, id: binned.id });
  if (looksLikePath.test(chain)) throw new RepriseError('chain-file-not-found', { chain });
  throw new RepriseError('chain-not-found', { chain });
}

/** By id, unique name or path. A file is saved, once, and means the version that holds its document. */
export async function findChain(app: App, chain: string): Promise<SavedChain> {
  const { id, versionNumber } = await find(app, chain);
  return getChain(app, id, versionNumber);
}
