import { open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { objectOrEmpty } from '../../../chain/care.ts';
import { parseJson } from '../../../chain/json-text.ts';
import { putContent, type Content } from '../../../library/blobs.ts';
import { versionWithFingerprint } from '../../../library/chains/rows.ts';
import { exampleContent } from '../../../library/examples/example.ts';
import { insertExamples } from '../../../library/examples/rows.ts';
import { storeForeignRun } from '../../../library/runs/imported.ts';
import { saveRunOutput } from '../../../library/runs/outputs.ts';
import { withScratch } from '../../../library/scratch.ts';
import { finalAnswer } from '../../../log/answer.ts';
import { viewOf } from '../../../log/reducer.ts';
import { carlResult } from '../../../log/result.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { note } from '../../../messages/notes/index.ts';
import { fingerprintOf, getChain } from '../../chains/saved-chain.ts';
import { maxBundleMegabytes, readMembers, type Members } from '../archive.ts';
import {
  chainEntrySchema,
  contentPath,
  manifestPath,
  manifestSchema,
  packedRunSchema,
  schemaVersion,
  type ChainEntry,
} from '../bundle-format.ts';
import { importChain } from './chains.ts';
import { decodeJsonFile, readItem } from '../../chains/importable.ts';
import { addFailure, addNote, attempt, itemsMet, type ImportJob } from './job.ts';
import type { ImportSource } from './sources.ts';

/** For a manifest, and for all the chains of a bundle that has no files. */
const maxChainsMegabytes = 128;

const damaged = (): RepriseError => new RepriseError('bundle-damaged');

async function textOf(members: Members, path: string): Promise<string> {
  return (await decodeJsonFile(members.read(path))).text;
}

const contentOf = (members: Members, sha256: string): Content => members.content(contentPath(sha256), sha256);

async function importPackedRun(
  job: ImportJob,
  members: Members,
  file: string,
  chainId: string,
  source: string,
): Promise<void> {
  const { app } = job;
  const packed = packedRunSchema.safeParse(parseJson(await textOf(members, file))).data;
  if (!packed) throw damaged();
  const { row, setup, events, outputs, followUps } = packed;
  try {
    // A log that cannot be read must not get into the library, where every list and screen would trip on it.
    const view = viewOf(events);
    carlResult(view);
    finalAnswer(view);
  } catch {
    throw damaged();
  }
  const document = setup.chainText === null ? null : parseJson(setup.chainText);
  const version = document && versionWithFingerprint(app.library, fingerprintOf(document));
  const chainVersion =
    version && version.chainId === chainId ? getChain(app, chainId, version.number).versionId : null;
  const contents = new Map(setup.files.map(({ sha256 }) => [sha256, contentOf(members, sha256)]));
  const { id, added } = app.library.write(() => {
    const files = setup.files.map((given) => ({ ...given, path: null }));
    const stored = storeForeignRun(app.library, {
      row: { ...row, chainId, chainVersion },
      setup: { ...setup, files },
      events,
      contents,
      followUps,
    });
    for (const { name, sha256 } of stored.added ? outputs : [])
      saveRunOutput(app.library, stored.id, {
        name,
        bytes: Buffer.concat([...contentOf(members, sha256).parts()]),
      });
    return stored;
  });
  job.report.runs.push({ id, source, added });
  app.changes.publish('runs', 'chains');
}

async function importExamples(
  { app }: ImportJob,
  members: Members,
  file: string,
  chainId: string,
): Promise<void> {
  const { library } = app;
  const examples = exampleContent.array().safeParse(parseJson(await textOf(members, file))).data;
  if (!examples) throw damaged();
  library.write(() => {
    for (const { sha256 } of examples.flatMap(({ files }) => files))
      putContent(library, contentOf(members, sha256));
    insertExamples(library, chainId, examples);
  });
  app.changes.publish('batches');
}

async function importEntry(
  job: ImportJob,
  members: Members,
  entry: ChainEntry,
  bundle: string,
): Promise<void> {
  const { file, entity_id, display_name, reprise } = entry;
  const item = readItem(await textOf(members, file));
  if (item?.kind !== 'chain') throw new RepriseError('import-unrecognised');
  const envelope = {
    ...item.envelope,
    ...objectOrEmpty(reprise?.envelope),
    ...(entity_id && { entity_id }),
    ...(display_name.trim() && { display_name }),
  };
  const files = reprise?.files.map(({ sha256, ...named }) => ({
    ...named,
    streamed: contentOf(members, sha256),
  }));
  // Reprise names each chain's member after the chain's id.
  const exportedFrom = reprise && /([^/]+)\.json$/.exec(file)?.[1];
  const { id } = await importChain(
    job,
    { ...item, envelope },
    { source: `${bundle}:${file}`, file, files, exportedFrom },
  );
  const examples = reprise?.examples?.file;
  if (examples) await attempt(job, `${bundle}:${examples}`, () => importExamples(job, members, examples, id));
  for (const run of reprise?.runs ?? []) {
    const source = `${bundle}:${run.file}`;
    await attempt(job, source, () => importPackedRun(job, members, run.file, id, source));
  }
}

function pathsOf({ file, reprise }: ChainEntry): string[] {
  const { files = [], runs = [], examples = [] } = reprise ?? {};
  const parts = runs.concat(examples);
  const hashes = [...files.map(({ sha256 }) => sha256), ...parts.flatMap(({ contents }) => contents)];
  return [file, ...parts.map((part) => part.file), ...hashes.map(contentPath)];
}

async function importThrough(job: ImportJob, source: ImportSource, spool: FileHandle): Promise<boolean> {
  const { signal } = job;
  const { label, isNamed } = source;
  const archive = await source.blob();
  const first = await readMembers(archive, [manifestPath], {
    spool,
    allMegabytes: maxChainsMegabytes,
    signal,
  });
  // A folder may hold any archive. One that is sound and has no manifest, however large, is not a bundle.
  const isBrokenBundle = isNamed
    ? first.fault
    : first.fault?.code === 'bundle-damaged' && /\.(tar\.gz|tgz)$/i.test(label);
  if (!first.has(manifestPath) && !isBrokenBundle) return false;
  const manifest = manifestSchema.safeParse(parseJson(await textOf(first, manifestPath))).data;
  if (!manifest) return false;

  const { schema_version: version, chains, agent_skills: skills } = manifest;
  if (version > schemaVersion) addNote(job, label, note('bundle-newer', { version }));
  if (skills.length > 0) addNote(job, label, note('bundle-skills-skipped', { count: skills.length }));
  if (chains.length === 0) addNote(job, label, note('bundle-empty'));

  const entries = chains.flatMap((written, index) => {
    const entry = chainEntrySchema.safeParse(written).data;
    if (!entry) addFailure(job, `${label}:${manifestPath}:chains.${index}`, damaged());
    return entry ? [entry] : [];
  });
  const allMegabytes = entries.some(({ reprise }) => reprise) ? maxBundleMegabytes : maxChainsMegabytes;
  const members = await readMembers(archive, entries.flatMap(pathsOf), { spool, allMegabytes, signal });
  const items = entries.reduce((sum, { reprise }) => sum + 1 + (reprise?.runs.length ?? 0), 0);
  job.inFile = { from: itemsMet(job), items };
  for (const entry of entries)
    await attempt(job, `${label}:${entry.file}`, () => importEntry(job, members, entry, label));
  return true;
}

/** False if the archive is not a bundle. */
export function importBundle(job: ImportJob, source: ImportSource): Promise<boolean> {
  return withScratch(job.app.home, async ({ folder }) => {
    const spool = await open(join(folder, 'members'), 'a+');
    try {
      return await importThrough(job, source, spool);
    } finally {
      job.inFile = undefined;
      await spool.close();
    }
  });
}
