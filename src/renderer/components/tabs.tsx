import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useFormat } from '../lib/format.ts';
import styles from './layout.module.css';

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  tabs: readonly { value: Value; label: string; count?: number }[];
  onChange: (value: Value) => void;
  /** The content of the chosen tab. It fills the height that is left, as a column. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
  children,
}: TabsProps<Value>): ReactNode {
  const format = useFormat();
  return (
    <Radix.Root className={styles.tabs} value={value} onValueChange={(chosen) => onChange(chosen as Value)}>
      <Radix.List className={styles.tabList} aria-label={label}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.value} className={styles.tab} value={tab.value}>
            {tab.label} {tab.count ? <span>{format.number(tab.count)}</span> : null}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content className={styles.tabs} value={value} tabIndex={-1}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
