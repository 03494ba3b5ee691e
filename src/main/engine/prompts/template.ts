// The chain's own request texts: `{name}` is a placeholder, and a doubled brace is a literal one.
import { RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { PromptPiece } from './messages.ts';

type Part = { text: string } | { name: string };

export interface Template<Name extends string> {
  /** Why it cannot be filled in. */
  fault: Finding | undefined;
  /** No placeholder has a conversion or a format. */
  isPlain: boolean;
  holds(name: Name): boolean;
  /** Each value keeps its own pieces, and is not scanned for placeholders. */
  fill(values: Record<Name, PromptPiece[]>): PromptPiece[];
}

const token = /(\{\{|\}\}|\{[^{}]*\}|[{}])/;

function readPart(text: string): Part {
  if (text === '{{' || text === '}}') return { text: text.charAt(0) };
  // Python's conversions and formats, as in `{task!r}` and `{round:02}`, are ignored.
  return text.startsWith('{') ? { name: text.slice(1, -1).replace(/[!:].*/s, '') } : { text };
}

/** `key` is the field that holds the text, and `names` the placeholders that it offers. */
export function readTemplate<Name extends string>(
  key: string,
  text: string,
  names: readonly Name[],
): Template<Name> {
  const tokens = text.split(token).filter(Boolean);
  const parts = tokens.map(readPart);
  const used = parts.flatMap((part) => ('name' in part ? [part.name] : []));

  const findFault = (): Finding | undefined => {
    if (tokens.includes('{') || tokens.includes('}')) return finding('template-stray-brace', { key });
    const unknown = used.find((name) => !names.includes(name as Name));
    if (unknown === undefined) return undefined;
    const offered = names.map((name) => `{${name}}`).join(', ');
    return finding('template-unknown-placeholder', { key, placeholder: `{${unknown}}`, offered });
  };

  return {
    fault: findFault(),
    isPlain: !tokens.some((each) => /^\{[^{].*?(?<=[!:])/s.test(each)),
    holds: (name) => used.includes(name),
    fill: (values) => parts.flatMap((part) => ('name' in part ? values[part.name as Name] : [part.text])),
  };
}

/** Its fault or, if it has none, a warning that it lacks the placeholder which gives it its point. */
export function checkTemplate<Name extends string>(
  key: string,
  template: Template<Name>,
  vital: Name,
): Finding[] {
  if (template.fault) return [template.fault];
  return template.holds(vital)
    ? []
    : [finding('template-lacks-placeholder', { key, placeholder: `{${vital}}` })];
}

/** Fails the step before it has paid for any request. */
export function requireSound(...templates: Pick<Template<string>, 'fault'>[]): void {
  for (const { fault } of templates) if (fault) throw new RepriseError(fault);
}
