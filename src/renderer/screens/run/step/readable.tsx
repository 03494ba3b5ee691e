import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isJsonObject, own, type Json, type JsonObject } from '../../../../main/chain/json.ts';
import { Muted } from '../../../components/layout.tsx';
import { Markdown } from '../../../components/markdown/markdown.tsx';
import { Paged } from '../../../components/paged.tsx';
import { ValueView } from '../../../components/value-view.tsx';
import styles from './step.module.css';

const mostColumns = 8;

/** The object or list that a text spells, bare or in a code fence. */
export function structureIn(text: string): Json | undefined {
  const bare = text.trim().replace(/^```(?:json)?\n(.*)\n```$/s, '$1');
  if (!/^[[{]/.test(bare)) return undefined;
  try {
    return JSON.parse(bare) as Json;
  } catch {
    return undefined;
  }
}

function tableOf(value: Json): { rows: JsonObject[]; columns: string[] } | undefined {
  if (!Array.isArray(value) || value.length < 2 || !value.every(isJsonObject)) return undefined;
  const columns = [...new Set(value.flatMap((row) => Object.keys(row)))];
  return columns.length > 0 && columns.length <= mostColumns ? { rows: value, columns } : undefined;
}

function Table({ rows, columns }: { rows: JsonObject[]; columns: string[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <Paged
      items={rows}
      frame={(shown) => (
        <div className={styles.table} tabIndex={0}>
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column} scope="col">
                    {column || t('none')}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{shown}</tbody>
          </table>
        </div>
      )}
    >
      {(row, index) => (
        <tr key={index}>
          {columns.map((column) => (
            <td key={column}>
              <ValueView value={own(row, column) ?? null} depth={2} />
            </td>
          ))}
        </tr>
      )}
    </Paged>
  );
}

function tableEntry(_key: string, value: Json): { view?: ReactNode } {
  const table = tableOf(value);
  return table ? { view: <Table {...table} /> } : {};
}

/** Data as a table where it is a list of records, and as a tree otherwise. */
export const Structure = memo(function Structure({ value }: { value: Json }): ReactNode {
  const table = tableOf(value);
  return (
    <div className={styles.structure}>
      {table ? <Table {...table} /> : <ValueView value={value} entry={tableEntry} />}
    </div>
  );
});

/** A finished text: as Markdown, or as a table or a tree if it is JSON. */
export const Readable = memo(function Readable({
  text,
  compact,
}: {
  text: string;
  compact?: boolean;
}): ReactNode {
  const { t } = useTranslation('runs');
  if (!text.trim()) return <Muted>{t('step.empty')}</Muted>;
  const value = structureIn(text);
  return value === undefined ? <Markdown text={text} compact={compact} /> : <Structure value={value} />;
});

export function ReadableValue({ value }: { value: Json }): ReactNode {
  return typeof value === 'string' ? <Readable compact text={value} /> : <Structure value={value} />;
}
