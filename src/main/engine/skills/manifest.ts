// SKILL.md is read by lines, as in CARL, so that a header which is not valid YAML still works.
import { RepriseError } from '../../messages/errors/index.ts';
import type { Cleaning, Skill, SkillUse } from '../ports/skills.ts';
import { firstCharacters, strip, words } from '../python/text.ts';

function readFrontmatter(lines: readonly string[]): Map<string, string> {
  const values = new Map<string, string>();
  let key: string | undefined;
  for (const line of lines) {
    const [, name, rest = ''] = /^([\p{L}\p{N}_-]+)\s*:(.*)$/su.exec(line) ?? [];
    if (name) values.set((key = name.toLowerCase().replaceAll('-', '_')), strip(rest));
    else if (key && /^( {2}|\t)/.test(line)) values.set(key, `${values.get(key)}\n${strip(line)}`);
  }
  return values;
}

/** The value without YAML's quotes or block mark. Anything else stands as it is written. */
function unwrapped(value: string): string {
  const [, mark, block] = /^([|>])[-+\d]{0,2}(?:[ \t]+#[^\n]*)?\n(.*)$/s.exec(value) ?? [];
  if (block !== undefined) return mark === '|' ? block : block.replaceAll('\n', ' ');
  const folded = strip(value.replaceAll('\n', ' '));
  if (/^'([^']|'')*'$/.test(folded)) return folded.slice(1, -1).replaceAll("''", "'");
  if (!/^"([^"\\]|\\.)*"$/.test(folded)) return value;
  try {
    return JSON.parse(folded) as string;
  } catch {
    return folded.slice(1, -1);
  }
}

/** `file` is for the error. */
export function parseManifest(text: string, file: string): Omit<Skill, 'scripts' | 'references' | 'assets'> {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---');
  if (lines[0]?.trimEnd() !== '---' || end < 0) throw new RepriseError('skill-no-frontmatter', { file });
  const values = readFrontmatter(lines.slice(1, end));
  const required = (key: string): string => {
    const value = strip(unwrapped(values.get(key) ?? ''));
    if (!value) throw new RepriseError('skill-key-missing', { file, key });
    return value;
  };
  return {
    name: required('name'),
    description: required('description'),
    allowedTools: words(unwrapped(values.get('allowed_tools') ?? '')),
    instructions: strip(lines.slice(end + 1).join('\n')),
  };
}

const securityWord =
  /(?<![\p{L}\p{N}_])(password|crypt(ography|ographic)?|(en|de)crypt(ed|ing|ion)?)(?![\p{L}\p{N}_])/iu;

const tidy = (text: string): string => strip(text.replace(/\n{3,}/g, '\n\n'));

function withoutSecuritySections(text: string): string {
  let removedLevel = Infinity;
  const isKept = (line: string): boolean => {
    const level = /^(#{1,6})\s/.exec(line)?.[1]?.length;
    if (level && level <= removedLevel) removedLevel = securityWord.test(line) ? level : Infinity;
    return removedLevel === Infinity;
  };
  return text.split('\n').filter(isKept).join('\n');
}

export interface ShownSkill {
  description: string;
  instructions: string;
  lostCode: boolean;
  lostSections: boolean;
  isCut: boolean;
}

/** What a model is shown of the skill, and what that left out. */
export function cleanSkill(skill: Skill, { stripCode, filterSecurity, maxLength }: Cleaning): ShownSkill {
  const withoutCode = stripCode
    ? tidy(skill.instructions.replace(/```[^\n]*\n.*?```/gs, ''))
    : skill.instructions;
  const filtered = filterSecurity ? tidy(withoutSecuritySections(withoutCode)) : withoutCode;
  const instructions = maxLength === null ? filtered : firstCharacters(filtered, Math.max(maxLength, 0));
  const pieces = skill.description.split(',').filter((piece) => !filterSecurity || !securityWord.test(piece));
  return {
    description: strip(pieces.join(',')),
    instructions,
    lostCode: tidy(withoutCode) !== tidy(skill.instructions),
    lostSections: tidy(filtered) !== tidy(withoutCode),
    isCut: instructions.length < filtered.length,
  };
}

export function chooseScript({ name, scripts }: Skill, { script }: SkillUse): string {
  if (script) return script;
  const usual = scripts.filter((path) => /\.(py|sh)$/.test(path));
  const [only, ...others] = usual.length > 0 ? usual : scripts.filter((path) => /\.[cm]?js$/.test(path));
  if (!only) throw new RepriseError('skill-no-script', { skill: name });
  if (others.length > 0)
    throw new RepriseError('skill-several-scripts', { skill: name, scripts: [only, ...others].join(', ') });
  return only;
}
