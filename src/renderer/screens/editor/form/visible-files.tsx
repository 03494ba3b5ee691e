import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Path } from '../../../../main/chain/editing/paths.ts';
import type { WrittenStep } from '../../../../main/chain/editing/steps.ts';
import { own } from '../../../../main/chain/json.ts';
import { Checkbox, Segmented } from '../../../components/field.tsx';
import { Row } from '../../../components/layout.tsx';
import { nameOf } from '../../../lib/choose-files.ts';
import { useEditor, useValue } from '../context.ts';
import { Block } from './frame.tsx';

/** Which of the chain's files a step's prompts show. Only steps that ask a model or hold a chain are offered it. */
export function VisibleFiles({ step, path }: { step: WrittenStep; path: Path }): ReactNode {
  const { t } = useTranslation('reading');
  const [value, set] = useValue(path);
  const { forms, session } = useEditor();
  const { saved, work } = session;
  const family = own(forms.types, step.type)?.family;
  if (value === undefined && family !== 'model' && family !== 'agents') return null;
  const attached = saved ? saved.files.map(({ name }) => name) : work.files.map(nameOf);
  const chosen = Array.isArray(value) ? value.filter((name) => typeof name === 'string') : undefined;
  const names = [...new Set([...attached, ...(chosen ?? [])])];
  const values = { all: undefined, some: names.slice(0, 1), none: [] };
  const narrowed = chosen?.length ? 'some' : 'none';
  const offered =
    names.length > 1 || narrowed === 'some' ? (['all', 'some', 'none'] as const) : (['all', 'none'] as const);
  return (
    <Block path={path} name="visible_files" whole>
      <Row gap={3}>
        <Segmented
          label={t('visible.label')}
          value={chosen ? narrowed : 'all'}
          options={offered.map((one) => ({ value: one, label: t(`visible.${one}`) }))}
          onChange={(one) => set(values[one])}
        />
        {narrowed === 'some' &&
          names.map((name) => (
            <Checkbox
              key={name}
              checked={chosen?.includes(name) ?? false}
              onChange={(isSeen) =>
                set(names.filter((other) => (other === name ? isSeen : chosen?.includes(other))))
              }
            >
              {name}
            </Checkbox>
          ))}
      </Row>
    </Block>
  );
}
