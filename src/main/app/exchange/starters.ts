// The chains that ship with Reprise: resources/starters/*.json, with their documents anywhere below that folder.
import { readFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { allSteps } from '../../chain/chain.ts';
import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson } from '../../chain/json-text.ts';
import { fileName, readProvenance } from '../../chain/provenance.ts';
import { needsOf, parseChain } from '../../engine/registry.ts';
import type { Language } from '../../messages/wording.ts';
import { packageFile } from '../../package-files.ts';
import { filesIn, type ImportUpload } from './import/sources.ts';

export interface Starter {
  /** Its file's name without the extension. */
  id: string;
  name: string;
  description: string;
  tags: string[];
  language: Language;
  needsModel: boolean;
  steps: number;
  files: string[];
}

const shippedFolder = packageFile('resources', 'starters');

const idOf = ({ name }: ImportUpload): string | undefined => /^([^/]+)\.json$/.exec(name)?.[1];

async function readFolder(folder: string): Promise<ImportUpload[]> {
  const files: ImportUpload[] = [];
  for await (const path of filesIn(folder, () => {}))
    files.push({ name: relative(folder, path).replaceAll(sep, '/'), bytes: await readFile(path) });
  return files;
}

function describe(id: string, { bytes }: ImportUpload): Starter {
  const document = objectOrEmpty(parseJson(new TextDecoder().decode(bytes)));
  const chain = parseChain(document);
  const care = readProvenance(document);
  return {
    id,
    name: care.display_name ?? id,
    description: care.description ?? '',
    tags: care.tags,
    language: /[а-я]/i.test(care.display_name ?? '') ? 'ru' : 'en',
    needsModel: [...allSteps(chain)].some(([step, owner]) => needsOf(step, owner).requests?.length),
    steps: chain.steps.length,
    files: care.context_files.map(({ path }) => fileName(path)),
  };
}

export async function listStarters(folder = shippedFolder): Promise<Starter[]> {
  return (await readFolder(folder)).flatMap((file) => {
    const id = idOf(file);
    return id ? [describe(id, file)] : [];
  });
}

/** As uploads, whose documents become stored copies: the folder that Reprise is installed in may move or go. */
export async function starterUploads(
  ids?: readonly string[],
  folder = shippedFolder,
): Promise<ImportUpload[]> {
  const isWanted = (id: string | undefined): boolean => !id || !ids || ids.includes(id);
  return (await readFolder(folder))
    .filter((file) => isWanted(idOf(file)))
    .map((file) => ({ ...file, name: `starters/${file.name}` }));
}
