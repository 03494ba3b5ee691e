// A structured answer as fields, lists and tables. It is drawn from the syntax tree, which knows where each value is
// written, and keeps every digit of a long number.
import type { Node } from 'jsonc-parser';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { labelOfKey, readableNumber } from '../../../../main/text/structured.ts';
import { Muted } from '../../../components/layout.tsx';
import { Mark } from '../../../components/markdown/mark.tsx';
import { createMarkReader, withMarks, type MarkedRange } from '../../../components/markdown/marks.ts';
import { Paged } from '../../../components/paged.tsx';
import { useFormat } from '../../../lib/format.ts';
import styles from './fields.module.css';

interface FieldsProps {
  node: Node;
  json: string;
  claims: readonly MarkedRange[];
  open: MarkedRange | undefined;
  name?: string;
  depth?: number;
}

const mostColumns = 8;
const deepest = 12;

const entriesOf = ({ children = [] }: Node): [string, Node][] =>
  children.flatMap(({ children: [key, value] = [] }) => (key && value ? [[String(key.value), value]] : []));

const holds = ({ offset, length }: Node, range: MarkedRange | undefined): boolean =>
  range !== undefined && range.start >= offset && range.start < offset + length;

const isNested = (node: Node): boolean => Boolean(node.children?.length);

function Leaf({ node, json, claims, name = '' }: FieldsProps): ReactNode {
  const { t } = useTranslation();
  const { language } = useFormat();
  const { type, offset, length } = node;
  const written = json.slice(offset, offset + length);
  const own = claims.filter((claim) => holds(node, claim));
  if (type === 'boolean') return t(node.value ? 'yes' : 'no');
  if (type === 'number') {
    const shown = readableNumber(written, name, language);
    return <span className={styles.number}>{own[0] ? <Mark mark={own[0].mark}>{shown}</Mark> : shown}</span>;
  }
  if (type !== 'string' || !node.value) return <Muted>—</Muted>;
  const ranges = own.map(({ start, end, mark }) => ({ start: start - offset, end: end - offset, mark }));
  return createMarkReader()(JSON.parse(withMarks(written, ranges)) as string).map(({ text, mark }, index) =>
    mark === undefined ? (
      text
    ) : (
      <Mark key={index} mark={mark}>
        {text}
      </Mark>
    ),
  );
}

function Table({ rows, columns, ...shared }: FieldsProps & { rows: Node[]; columns: string[] }): ReactNode {
  const { t } = useTranslation();
  const records = rows.map((row) => new Map(entriesOf(row)));
  const numeric = columns.map(
    (column) => records.find((record) => record.get(column)?.value !== null)?.get(column)?.type === 'number',
  );
  return (
    <Paged
      items={records}
      reveal={rows.findIndex((row) => holds(row, shared.open))}
      frame={(shown) => (
        <div className={styles.table} tabIndex={0}>
          <table>
            <thead>
              <tr>
                {columns.map((column, at) => (
                  <th key={column} scope="col" data-numeric={numeric[at]}>
                    {labelOfKey(column) || t('none')}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{shown}</tbody>
          </table>
        </div>
      )}
    >
      {(record, index) => (
        <tr key={index}>
          {columns.map((name, at) => {
            const node = record.get(name);
            return (
              <td key={name} data-numeric={numeric[at]}>
                {node ? <Fields {...shared} node={node} name={name} /> : <Muted>—</Muted>}
              </td>
            );
          })}
        </tr>
      )}
    </Paged>
  );
}

export function Fields(props: FieldsProps): ReactNode {
  const { node, json, open, depth = 0 } = props;
  const { children = [] } = node;
  if (!isNested(node)) return <Leaf {...props} />;
  if (depth > deepest) return <code>{json.slice(node.offset, node.offset + node.length)}</code>;
  const inner = { ...props, depth: depth + 1 };
  const reveal = children.findIndex((child) => holds(child, open));

  if (node.type === 'object')
    return (
      <Paged
        items={entriesOf(node)}
        reveal={reveal}
        frame={(rows) => <dl className={styles.fields}>{rows}</dl>}
      >
        {([name, value], index) => (
          <div key={index} data-nested={isNested(value)}>
            <dt>{labelOfKey(name)}</dt>
            <dd>
              <Fields {...inner} node={value} name={name} />
            </dd>
          </div>
        )}
      </Paged>
    );

  const areRecords = children.every(({ type }) => type === 'object');
  const columns = areRecords ? [...new Set(children.flatMap(entriesOf).map(([name]) => name))] : [];
  if (columns.length > 0 && columns.length <= mostColumns)
    return <Table {...inner} rows={children} columns={columns} />;
  return (
    <Paged
      items={children}
      reveal={reveal}
      frame={(rows) => <ul className={areRecords ? styles.records : styles.list}>{rows}</ul>}
    >
      {(item, index) => (
        <li key={index}>
          <Fields {...inner} node={item} />
        </li>
      )}
    </Paged>
  );
}
