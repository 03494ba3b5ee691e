import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Skill, SkillUse } from '../../engine/ports/skills.ts';
import { textOrder } from '../../engine/python/text.ts';
import { parseManifest } from '../../engine/skills/manifest.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';

const maxFiles = 50_000;

export const isSkillFolder = (folder: string): boolean => existsSync(join(folder, 'SKILL.md'));

/** The files at any depth, as sorted paths with `/`. Links are followed, since a script would follow them too. */
async function listFiles(root: string, start = ''): Promise<string[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  async function visit(path: string): Promise<void> {
    const stats = await stat(join(root, path)).catch(() => undefined);
    if (stats?.isFile() && files.push(path) > maxFiles)
      throw new RepriseError('skill-too-large', {
        skill: root,
        limit: message('limit-files', { count: maxFiles }),
      });
    if (!stats?.isDirectory()) return;
    const folder = await realpath(join(root, path));
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const name of await readdir(folder))
      if (name !== '.git') await visit(path ? `${path}/${name}` : name);
  }
  await visit(start);
  return files.sort(textOrder);
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Only the skill's own files are read, whatever paths the chain names. */
async function checkDigests(folder: string, digests: Record<string, string>): Promise<void> {
  const files = new Set(await listFiles(folder));
  for (const [file, written] of Object.entries(digests)) {
    if (!files.has(posix.normalize(file))) throw new RepriseError('skill-pinned-file-missing', { file });
    const [pin, actual] = [written.trim().toLowerCase(), await digestOf(join(folder, file))];
    if (pin !== actual) throw new RepriseError('skill-file-changed', { file, pin, actual });
  }
}

export async function readSkill(
  folder: string,
  { source, pin }: Pick<SkillUse, 'source' | 'pin'>,
): Promise<Skill> {
  if (source.kind === 'remote' && source.sha256) await checkDigests(folder, source.sha256);
  const file = join(folder, 'SKILL.md');
  const bytes = await readFile(file);
  const actual = createHash('sha256').update(bytes).digest('hex');
  if (pin !== null && pin !== actual)
    throw new RepriseError('skill-pin-wrong', { file, pin: pin || '—', actual });
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new RepriseError('skill-not-utf8', { file });
  }
  return {
    ...parseManifest(text, file),
    scripts: await listFiles(folder, 'scripts'),
    references: await listFiles(folder, 'references'),
    assets: await listFiles(folder, 'assets'),
  };
}

export interface SkillContents {
  files: string[];
  /** Changes when any file is added, removed, renamed or edited. */
  digest: string;
}

export async function readContents(folder: string): Promise<SkillContents> {
  const files = await listFiles(folder);
  const whole = createHash('sha256');
  for (const path of files) whole.update(`${path}\0${await digestOf(join(folder, path))}`);
  return { files, digest: whole.digest('hex') };
}
