// What a new batch runs over, and what has to be said about a table.
import { Files, FolderOpen, Table } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describe } from '../../../main/messages/index.ts';
import { perform, type Outputs } from '../../api/client.ts';
import { errorData } from '../../api/errors.ts';
import { Field, Select, Switch } from '../../components/field.tsx';
import { Card } from '../../components/layout.tsx';
import styles from './batches.module.css';
import { pickSource, sourceKinds, type PickedSource } from './source.ts';

export interface TableChoice {
  column?: string;
  header: boolean;
  sheet?: string;
}

const sourceIcons = { folder: FolderOpen, files: Files, table: Table };

export function Sources({
  picked,
  onPick,
}: {
  picked: PickedSource | undefined;
  onPick: (picked: PickedSource) => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  async function pick(kind: PickedSource['kind']): Promise<void> {
    const source = await pickSource(kind);
    if (source) onPick(source);
  }
  return (
    <div className={styles.sources}>
      {sourceKinds.map((kind) => {
        const Icon = sourceIcons[kind];
        const isPicked = picked?.kind === kind;
        return (
          <button key={kind} type="button" aria-pressed={isPicked} onClick={() => perform(() => pick(kind))}>
            <Icon />
            <strong>{t(`batch.source.${kind}`)}</strong>
            <small>{(isPicked && picked.name) || t(`batch.sourceHint.${kind}`)}</small>
          </button>
        );
      })}
    </div>
  );
}

/** What a table left open: its columns or its sheets, to choose from. */
export function questionIn(error: unknown): { about: 'column' | 'sheet'; names: string[] } | undefined {
  const { headings, sheets } = errorData(error)?.params ?? {};
  const offered = headings ?? sheets;
  if (!Array.isArray(offered)) return undefined;
  return { about: headings ? 'column' : 'sheet', names: offered.map((name) => describe(name, 'en')) };
}

interface TableFieldsProps {
  preview: Outputs['batches']['preview'] | undefined;
  error: unknown;
  choice: TableChoice;
  onChange: (choice: TableChoice) => void;
}

export function TableFields({ preview, error, choice, onChange }: TableFieldsProps): ReactNode {
  const { t } = useTranslation('runs');
  const question = questionIn(error);
  const { sheets: offeredSheets } = errorData(error)?.params ?? {};
  const found = preview?.table;
  const sheets = Array.isArray(offeredSheets)
    ? offeredSheets.map((name) => describe(name, 'en'))
    : (preview?.sheets ?? []);
  const known = (choice.header ? found?.header : preview?.firstRow) ?? [];
  const columns = question?.about === 'column' ? question.names : known;
  const column = found ? String(found.column + 1) : (choice.column ?? '0');
  const sheet = found?.sheet ?? choice.sheet ?? '';
  return (
    <Card>
      {sheets.length > 1 && (
        <Field inline label={t('batch.sheet')}>
          <Select
            value={sheet}
            options={[
              ...(sheet ? [] : [{ value: '', label: t('batch.choose') }]),
              ...sheets.map((name) => ({ value: name, label: name })),
            ]}
            onChange={(name) => onChange({ header: choice.header, sheet: name })}
          />
        </Field>
      )}
      <Field inline label={t('batch.header')}>
        <Switch
          checked={choice.header}
          onChange={(header) => onChange({ header, sheet: sheet || undefined })}
        />
      </Field>
      {(columns.length > 1 || (columns.length === 1 && choice.header)) && (
        <Field inline label={t('batch.column')}>
          <Select
            value={column}
            options={[
              ...(column === '0'
                ? [{ value: '0', label: t(found ? 'batch.noColumn' : 'batch.choose') }]
                : []),
              ...columns.map((name, index) => ({
                value: String(index + 1),
                label: name.slice(0, 40) || String(index + 1),
              })),
            ]}
            onChange={(chosen) => onChange({ ...choice, sheet: sheet || undefined, column: chosen })}
          />
        </Field>
      )}
    </Card>
  );
}
