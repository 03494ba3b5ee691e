import { skipToken, useQuery } from '@tanstack/react-query';
import {
  Database,
  FileText,
  History,
  MessageSquareText,
  Radio,
  Wrench,
  CornerDownRight,
  type LucideIcon,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { valueAt } from '../../../../main/chain/editing/paths.ts';
import { keyIn } from '../../../../main/chain/editing/steps.ts';
import { suggestReferences, type Suggestion } from '../../../../main/chain/editing/suggestions.ts';
import { api } from '../../../api/client.ts';
import { nameOf } from '../../../lib/choose-files.ts';
import { useEditor } from '../context.ts';
import { holderOf } from '../place.ts';
import type { Completion } from './combobox.tsx';

const icons: Record<Suggestion['kind'], LucideIcon> = {
  task: MessageSquareText,
  named: MessageSquareText,
  file: FileText,
  result: CornerDownRight,
  data: CornerDownRight,
  field: CornerDownRight,
  memory: Database,
  event: Radio,
  'last-entry': History,
  history: History,
};

/** The chain's files and, in a nested chain, what the step that holds it passes in. */
function useInputNames(): string[] {
  const { session, scope } = useEditor();
  const { saved, work, document } = session;
  const attached = useQuery(
    api.files.list.queryOptions({ input: saved ? { chainId: saved.id } : skipToken, refetchOnMount: false }),
  );
  const holder = objectOrEmpty(scope.length > 0 ? valueAt(document, holderOf(scope).path) : null);
  const passed = objectOrEmpty(valueAt(holder, [keyIn(holder, 'step_config'), 'input_mapping']));
  return [
    ...Object.keys(passed).filter((name) => !name.includes('.')),
    ...(attached.data?.files.map(({ name }) => name) ?? []),
    ...work.files.map(nameOf),
  ];
}

export function useReferences(): Completion[] {
  const { t } = useTranslation('editor');
  const { chain, step, forms } = useEditor();
  const inputs = useInputNames();
  return (step ? suggestReferences(chain, step, { inputs, forms }) : []).map(
    ({ reference, kind, name = '', step: source }) => ({
      value: reference,
      label: t(`references.${kind}`, { name, step: source ? `${source.number}. ${source.title}` : '' }),
      detail: reference,
      icon: icons[kind],
    }),
  );
}

/** Each with the names of the arguments that it cannot do without. */
export function useTools(): (Completion & { required: string[] })[] {
  const { data } = useQuery(api.tools.list.queryOptions({ refetchOnMount: false }));
  return (data?.tools ?? []).map(({ name, description, parameters: { required } }) => ({
    value: name,
    detail: description,
    icon: Wrench,
    required: Array.isArray(required) ? required.filter((argument) => typeof argument === 'string') : [],
  }));
}
