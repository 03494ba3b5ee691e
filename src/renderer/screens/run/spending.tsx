import { CircleDollarSign, Hash, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Spend } from '../../../main/log/run-view.ts';
import { useFormat } from '../../lib/format.ts';
import styles from './run.module.css';

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.facts}>{children}</div>;
}

export function Fact({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span title={title}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

/** Tokens and cost, as facts. What a server did not report is unknown, never zero. */
export function Spending({ spend: { requests, usage, unmetered } }: { spend: Spend }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  if (requests === 0 || (!usage && unmetered === 0)) return null;
  if (!usage) return <Fact icon={Hash}>{t('spend.unknown')}</Fact>;
  const bound = (amount: string): string => (unmetered > 0 ? t('spend.atLeast', { amount }) : amount);
  return (
    <>
      <Fact icon={Hash} title={t('spend.parts', { ...usage })}>
        {bound(t('common:count.tokens', { count: usage.prompt + usage.completion }))}
      </Fact>
      <Fact icon={CircleDollarSign}>
        {usage.cost === null ? t('spend.costUnknown') : bound(format.dollars(usage.cost))}
      </Fact>
    </>
  );
}
