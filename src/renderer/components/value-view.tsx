import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Json } from '../../main/chain/json.ts';
import { Muted, Properties, Property } from './layout.tsx';
import { Paged } from './paged.tsx';
import styles from './steps/steps.module.css';
import { Code, TextBlock } from './text-block.tsx';

interface ValueViewProps {
  value: Json;
  /** Words for a key, and a view of its own for the value under it. By default the key is shown as it is. */
  entry?: (key: string, value: Json) => { name?: string; view?: ReactNode };
  depth?: number;
}

const deepest = 5;

/** Any JSON value as labelled rows and lists, for people who do not read JSON. */
export function ValueView({ value, entry, depth = 0 }: ValueViewProps): ReactNode {
  const { t } = useTranslation();
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (typeof value === 'number') return String(value);
  if (value === null || Object.keys(typeof value === 'string' ? value.slice(0, 1) : value).length === 0)
    return <Muted>—</Muted>;
  if (typeof value === 'string') {
    if (value.length > 1500) return <TextBlock text={value} />;
    return /^\$[a-z]\S*$/.test(value) ? <Code>{value}</Code> : <span className={styles.text}>{value}</span>;
  }
  if (depth >= deepest) return <TextBlock mono text={JSON.stringify(value, null, 2)} />;

  const inner = (item: Json): ReactNode => <ValueView value={item} entry={entry} depth={depth + 1} />;
  if (Array.isArray(value)) {
    return (
      <Paged items={value} frame={(rows) => <ul className={styles.values}>{rows}</ul>}>
        {(item, index) => <li key={index}>{inner(item)}</li>}
      </Paged>
    );
  }
  return (
    <Paged items={Object.entries(value)} frame={(rows) => <Properties>{rows}</Properties>}>
      {([key, item]) => {
        const { name = key, view = inner(item) } = entry?.(key, item) ?? {};
        return (
          <Property key={key} name={name}>
            {view}
          </Property>
        );
      }}
    </Paged>
  );
}
