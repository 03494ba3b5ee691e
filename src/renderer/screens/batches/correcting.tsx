import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { jsonEqual } from '../../../main/chain/json.ts';
import type { Language } from '../../../main/messages/wording.ts';
import { readDate } from '../../../main/reading/dates.ts';
import { readNumber } from '../../../main/reading/numbers.ts';
import { valueText, type FieldValue } from '../../../main/text/fields.ts';
import { client, perform, type Inputs } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Field, Select, TextArea } from '../../components/field.tsx';
import { Row } from '../../components/layout.tsx';
import { toast } from '../../components/toast.tsx';
import { useFormat } from '../../lib/format.ts';
import { i18n } from '../../locales/i18n.ts';
import type { Column } from './columns.ts';
import styles from './row-panel.module.css';

export type Cell = Omit<Inputs['batches']['correct'], 'correction'>;

/** Without a value, the model's stands again. */
export function correct(cell: Cell, value?: FieldValue): void {
  perform(async () => {
    const before = await client.batches.correct({
      ...cell,
      correction: value === undefined ? undefined : { value },
    });
    toast(i18n.t(value === undefined ? 'runs:batch.uncorrectedNews' : 'runs:batch.correctedNews'), {
      undo: () => perform(() => client.batches.correct({ ...cell, correction: before })),
    });
  });
}

/** What was typed, in the form of the model's own value. Undefined for digits that could mean two numbers or dates. */
function valueOf(
  typed: string,
  given: FieldValue | undefined,
  { kind }: Column,
  language: Language,
): FieldValue | undefined {
  const text = typed.trim();
  if (Array.isArray(given)) return text.split('\n').flatMap((line) => line.trim() || []);
  if (text === '') return null;
  if (kind === 'boolean') return text === 'true';
  const isDigits = /^[-−\d\s.,/]+$/.test(text);
  if (kind === 'date') return readDate(text) ?? (isDigits ? undefined : text);
  if (kind !== 'number' || !isDigits) return text;
  const number = readNumber(text, language === 'ru')?.value;
  return number !== undefined && typeof given === 'string' ? text : number;
}

interface CorrectionFormProps {
  cell: Cell;
  column: Column;
  /** The model's value, and the one that stands. */
  given: FieldValue | undefined;
  value: FieldValue | undefined;
  onClose: () => void;
}

export function CorrectionForm({ cell, column, given, value, onClose }: CorrectionFormProps): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { language } = useFormat();
  const { kind, label } = column;
  const initial = kind === 'number' || kind === 'date' ? column.show(value) : valueText(value);
  const [text, setText] = useState(initial);
  const [isRefused, setRefused] = useState(false);
  const hasLines = Array.isArray(given) || initial.includes('\n');

  function save(): void {
    const typed = text === initial ? value : valueOf(text, given, column, language);
    if (typed === undefined && text !== initial) return setRefused(true);
    if (!jsonEqual(typed, value)) correct(cell, jsonEqual(typed, given ?? null) ? undefined : typed);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const saves = event.key === 'Enter' && !event.shiftKey && (!hasLines || event.ctrlKey || event.metaKey);
    if (event.nativeEvent.isComposing || (!saves && event.key !== 'Escape')) return;
    event.preventDefault();
    if (saves) save();
    else onClose();
  }

  const [takeFocus] = useState(() => (element: HTMLTextAreaElement | HTMLSelectElement | null): void => {
    element?.focus();
    if (element instanceof HTMLTextAreaElement && !hasLines) element.select();
  });
  return (
    <div className={styles.form}>
      <Field
        label={label}
        hint={Array.isArray(given) && t('batch.onePerLine')}
        error={isRefused && t(kind === 'date' ? 'batch.badDate' : 'batch.badNumber')}
      >
        {kind === 'boolean' ? (
          <Select
            ref={takeFocus}
            value={text}
            options={[
              { value: 'true', label: t('common:yes') },
              { value: 'false', label: t('common:no') },
              { value: '', label: '—' },
            ]}
            onChange={setText}
            onKeyDown={onKeyDown}
          />
        ) : (
          <TextArea
            ref={takeFocus}
            rows={1}
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={onKeyDown}
          />
        )}
      </Field>
      <Row>
        <Button size="sm" variant="primary" onClick={save}>
          {t('batch.saveCorrection')}
        </Button>
        <Button size="sm" onClick={onClose}>
          {t('common:cancel')}
        </Button>
      </Row>
    </div>
  );
}
