import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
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

/** `page` is the rest of an address that was copied from the browser: a ref, and then a folder. */
function githubAddress(url: string): { repository: string; page: string[] } | undefined {
  const [, repository, page = ''] =
    /^https?:\/\/(?:www\.)?github\.com\/([\w.-]+\/[\w.-]+?)(?:\.git)?(?:\/(?:tree|blob)\/([^?#]+))?\/?(?:[?#].*)?$/i.exec(
      url,
    ) ?? [];
  const parts = page
    .replace(/\/SKILL\.md$/, '')
    .split('/')
    .filter(Boolean);
  return repository === undefined ? undefined : { repository, page: parts.map((part) => unescape(part)) };
}

export const needsGit = ({ url }: RemoteSource): boolean => !isArchive(url) && !githubAddress(url);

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

function githubArchive(repository: string, ref: string, means: DownloadMeans): Promise<Buffer> {
  // Each part is escaped so that the ref cannot lead to another repository than the approved one.
  const path = ref
    .split('/')
    .map((part) => encodeURIComponent(part.replace(/^\.+$/, '_')))
    .join('/');
  return download(`https://codeload.github.com/${repository}/tar.gz/${path}`, means).catch(() =>
    download(`https://github.com/${repository}/archive/${path}.tar.gz`, means),
  );
}

async function fromGithub(
  { url, ref, subdirectory }: RemoteSource,
  root: string,
  means: DownloadMeans,
): Promise<string> {
  const { repository = '', page = [] } = githubAddress(url) ?? {};
  const isRefInPage = ref === 'HEAD' && page.length > 0;
  // A branch may have slashes in its name, so only GitHub can tell where the ref ends and the folder begins.
  for (let length = 1; ; length++) {
    try {
      const bytes = await githubArchive(
        repository,
        isRefInPage ? page.slice(0, length).join('/') : ref,
        means,
      );
      await unpack(bytes, root, url);
      return join(await topFolder(root), ...page.slice(length), subdirectory ?? '');
    } catch (error) {
      const isUnknown = error instanceof RepriseError && error.params.status === 404;
      if (!isRefInPage || !isUnknown || length === page.length) throw error;
    }
  }
}

/** A checkout has the repository's own bytes whatever the user's settings, so that a checksum holds. */
const gitSettings = ['protocol.ext.allow=never', 'core.symlinks=false', 'core.autocrlf=false', 'core.eol=lf'];

async function fromGit(
  { url, ref, subdirectory }: RemoteSource,
  root: string,
  { processes, signal }: DownloadMeans,
): Promise<string> {
  const settings = gitSettings.flatMap((setting) => ['-c', setting]);
  const place = [`--git-dir=${root}.git`, `--work-tree=${root}`];
  async function git(command: string, ...args: string[]): Promise<void> {
    const words = [...settings, ...place, command, '--quiet', ...args];
    const { code, stderr } = await processes.run('git', words, { env: { GIT_TERMINAL_PROMPT: '0' }, signal });
    if (code !== 0)
      throw new RepriseError(
        stderr.trim() ? verbatim(stderr.trim()) : message('download-git-failed', { code: String(code) }),
      );
  }
  await mkdir(root);
  await git('init', '--template=');
  // Unlike a clone, a fetch takes a commit as well as a branch or a tag.
  await git('fetch', '--depth=1', '--', url, ref);
  await git('checkout', '--detach', 'FETCH_HEAD');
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
