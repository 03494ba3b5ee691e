import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { withTimeLimit } from '../../engine/timing.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { message, verbatim } from '../../messages/index.ts';
import { isWithin } from '../paths.ts';
import type { Web } from '../web/index.ts';
import { isSkillFolder } from './folder.ts';
import { downloadFolder, type RemoteSource, type SkillPlaces } from './locate.ts';
import { unpack } from './unpack.ts';

type DownloadMeans = SkillPlaces & { web: Web; signal: AbortSignal };

const maxArchiveBytes = 300 * 1024 * 1024;
const fetchSeconds = 600;

const isArchive = (url: string): boolean => /^https?:\/\/[^?#]+\.(tar\.gz|tgz|tar|zip)([?#]|$)/i.test(url);

const githubRepository = (url: string): string | undefined =>
  /^https?:\/\/(?:www\.)?github\.com\/([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i.exec(url)?.[1];

export const needsGit = ({ url }: RemoteSource): boolean => !isArchive(url) && !githubRepository(url);

async function download(address: string, { web, signal }: DownloadMeans): Promise<Buffer> {
  const { status, bytes, isCut } = await web({ url: new URL(address), maxBytes: maxArchiveBytes, signal });
  if (status >= 400) throw new RepriseError('download-answered', { status });
  if (isCut) throw new RepriseError('skill-too-large', { skill: address, limit: message('limit-archive') });
  return bytes;
}

async function shallowestSkill(root: string): Promise<string> {
  const queue = [root];
  for (const folder of queue) {
    if (isSkillFolder(folder)) return folder;
    const inner = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isDirectory());
    queue.push(...inner.map(({ name }) => join(folder, name)).sort());
  }
  return root;
}

async function topFolder(root: string): Promise<string> {
  const [only, ...others] = await readdir(root);
  return only && others.length === 0 ? join(root, only) : root;
}

async function fromArchive(
  { url, subdirectory }: RemoteSource,
  root: string,
  means: DownloadMeans,
): Promise<string> {
  const bytes = await download(url, means);
  const expected = /#sha256=(.*)$/.exec(url)?.[1]?.toLowerCase();
  const actual = createHash('sha256').update(bytes).digest('hex');
  if (expected !== undefined && expected !== actual)
    throw new RepriseError('download-digest-differs', { actual, expected });
  await unpack(bytes, root, url);
  if (!subdirectory) return shallowestSkill(root);
  return join(isSkillFolder(join(root, subdirectory)) ? root : await topFolder(root), subdirectory);
}

async function fromGithub(
  { url, ref, subdirectory }: RemoteSource,
  root: string,
  means: DownloadMeans,
): Promise<string> {
  const repository = githubRepository(url);
  // Each part is escaped so that the ref cannot lead to another repository than the approved one.
  const path = ref
    .split('/')
    .map((part) => encodeURIComponent(part.replace(/^\.+$/, '_')))
    .join('/');
  const bytes = await download(`https://codeload.github.com/${repository}/tar.gz/${path}`, means).catch(() =>
    download(`https://github.com/${repository}/archive/${path}.tar.gz`, means),
  );
  await unpack(bytes, root, url);
  return join(await topFolder(root), subdirectory ?? '');
}

async function fromGit(
  { url, ref, subdirectory }: RemoteSource,
  root: string,
  means: DownloadMeans,
): Promise<string> {
  const settings = ['-c', 'protocol.ext.allow=never', '-c', 'core.symlinks=false'];
  const branch = ref === 'HEAD' ? [] : [`--branch=${ref}`];
  const args = [...settings, 'clone', '--quiet', '--depth=1', ...branch, '--', url, root];
  const { code, stderr } = await means.processes.run('git', args, {
    env: { GIT_TERMINAL_PROMPT: '0' },
    signal: means.signal,
  });
  if (code !== 0)
    throw new RepriseError(
      stderr.trim() ? verbatim(stderr.trim()) : message('download-git-failed', { code: String(code) }),
    );
  await rm(join(root, '.git'), { recursive: true, force: true });
  return join(root, subdirectory ?? '');
}

async function fetchInto(source: RemoteSource, root: string, means: DownloadMeans): Promise<string> {
  const withoutGit = isArchive(source.url) ? fromArchive : fromGithub;
  const folder = await (needsGit(source) ? fromGit : withoutGit)(source, root, means);
  if (isSkillFolder(folder) && isWithin(await realpath(root), await realpath(folder))) return folder;
  const { subdirectory } = source;
  throw new RepriseError(
    subdirectory
      ? message('download-no-manifest-in', { folder: subdirectory })
      : message('download-no-manifest'),
  );
}

/** Fetches a skill into the downloads. Only a complete one takes its place there, or replaces an earlier copy. */
export async function fetchSkill(
  source: RemoteSource,
  means: DownloadMeans,
  { replace = false } = {},
): Promise<void> {
  const target = downloadFolder(source, means.downloads);
  await mkdir(means.downloads, { recursive: true });
  const scratch = await mkdtemp(join(means.downloads, '.fetching-'));
  try {
    const folder = await withTimeLimit(
      { seconds: fetchSeconds, what: message('the-download') },
      means.signal,
      (signal) => fetchInto(source, join(scratch, 'new'), { ...means, signal }),
    );
    if (replace && isSkillFolder(target)) await rename(target, join(scratch, 'old'));
    await rename(folder, target).catch((error: unknown) => {
      // Another run may have fetched it meanwhile.
      if (!isSkillFolder(target)) throw error;
    });
  } catch (error) {
    means.signal.throwIfAborted();
    throw new RepriseError('skill-not-fetched', {
      skill: source.url,
      cause: reasonOf(error),
    });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
