import type { ChainDraft } from '../../app/draft/index.ts';
import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson, textOrJson } from '../../chain/json-text.ts';
import { listOrEmpty, type Json } from '../../chain/json.ts';
import { readProvenance } from '../../chain/provenance.ts';
import { count } from '../text.ts';
import { findingLine, section } from './format.ts';

const shown = (value: Json = null): string => textOrJson(value);

/** Nothing is cut short: this is what the user agrees to. */
function stepText(step: Json): string {
  const { number, title, step_type, dependencies, aim, step_config } = objectOrEmpty(step);
  const { output_schema, ...config } = objectOrEmpty(step_config);
  const fields = Object.keys(objectOrEmpty(objectOrEmpty(output_schema).properties)).join(', ');
  const lines = Object.entries({ ...config, ...(fields && { fields }) }).map(
    ([key, value]) => `${key}: ${shown(value)}`,
  );
  const earlier = listOrEmpty(dependencies).map(shown).join(', ');
  const after = earlier && `, after ${earlier}`;
  const heading = `${shown(number)}. ${shown(title)} (${shown(step_type)}${after})`;
  return section(heading, aim ? shown(aim) : lines.join('\n'));
}

export const draftWarnings = ({ preflight }: ChainDraft): string[] =>
  preflight.findings.filter(({ severity }) => severity !== 'note').map(findingLine);

export function draftText(draft: ChainDraft): string {
  const document = objectOrEmpty(parseJson(draft.text));
  const { display_name, description, tags } = readProvenance(document);
  const files = draft.preflight.files.map(({ name }) => name);
  const facts = [
    description,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    files.length > 0 && `Files: ${files.join(', ')}`,
    `Drafted by ${draft.model} in ${count(draft.attempts, 'attempt')}.`,
  ];
  return [
    section(display_name ?? '', facts.filter(Boolean).join('\n')),
    listOrEmpty(document.steps).map(stepText).join('\n'),
    section('Preflight says', draftWarnings(draft).join('\n')),
  ]
    .filter(Boolean)
    .join('\n\n');
}
