import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import { code, dictionary, fields, optional } from '../../chain/fields.ts';
import type { SkillSource } from '../ports/skills.ts';

const objectSchema = fields({
  path: optional(code),
  name: optional(z.string()),
  git_url: optional(code),
  package: optional(z.string()),
  search_paths: z.array(z.string()).default([]),
  git_ref: z.string().default('HEAD'),
  git_subdirectory: optional(z.string()),
  sha256: dictionary(z.string()).default({}),
  package_subpath: optional(code),
});

function fromObject(object: z.output<typeof objectSchema>): SkillSource | undefined {
  const { path, name, git_url: url, package: packageName, sha256 } = object;
  if ([path, name, url, packageName].filter((value) => value !== null).length !== 1) return undefined;
  if (path !== null) return { kind: 'path', path };
  if (name !== null) return { kind: 'name', name, searchPaths: object.search_paths };
  if (url !== null)
    return {
      kind: 'remote',
      url,
      ref: object.git_ref,
      subdirectory: object.git_subdirectory,
      ...(Object.keys(sha256).length > 0 && { sha256 }),
    };
  return { kind: 'package', package: packageName ?? '', subpath: object.package_subpath };
}

function fromGithub(address: string): SkillSource | undefined {
  const at = address.includes('@') ? address.lastIndexOf('@') : address.length;
  const [owner, repository, ...folder] = address.slice(0, at).split('/');
  if (!owner || !repository) return undefined;
  const url = `https://github.com/${owner}/${repository}`;
  return {
    kind: 'remote',
    url,
    ref: address.slice(at + 1) || 'main',
    subdirectory: folder.join('/') || null,
  };
}

function fromText(text: string): SkillSource | undefined {
  const [, scheme, rest = ''] = /^(github|module|local):\/\/(.*)$/s.exec(text) ?? [];
  if (scheme === 'github') return fromGithub(rest);
  if (scheme === 'module') return { kind: 'package', package: rest, subpath: null };
  if (scheme === 'local') return { kind: 'path', path: rest };
  if (/^(\.{0,2}|~|[a-z]:)[/\\]|[/\\]$/i.test(text)) return { kind: 'path', path: text };
  if (/^(https?:\/\/|git@)/.test(text)) return { kind: 'remote', url: text, ref: 'HEAD', subdirectory: null };
  return { kind: 'name', name: text, searchPaths: [] };
}

export const sourceSchema = z
  .union([z.string(), objectSchema], refusedAs('fault-not-skill'))
  .transform((written, context): SkillSource => {
    const isText = typeof written === 'string';
    const source = isText ? fromText(written) : fromObject(written);
    if (source) return source;
    context.issues.push({
      code: 'custom',
      input: written,
      ...refusedAs(isText ? 'fault-no-repository' : 'fault-skill-sources'),
    });
    return z.NEVER;
  });

export function labelOf(source: SkillSource): string {
  if (source.kind === 'path') return source.path;
  if (source.kind === 'remote') return source.url;
  return source.kind === 'name' ? `name://${source.name}` : `module://${source.package}`;
}
