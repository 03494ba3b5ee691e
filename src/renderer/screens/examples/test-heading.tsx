import { Scale, Square, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, perform } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { IconButton } from '../../components/button.tsx';
import { Menu } from '../../components/menu.tsx';
import { Progress } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { useFormat } from '../../lib/format.ts';
import { setQuery, useRoute } from '../../lib/route.ts';
import { deleteTest, type ShownTest } from './actions.ts';
import styles from './examples.module.css';

function Score({ test: { items, passed, isRunning, worse, better } }: { test: ShownTest }): ReactNode {
  const { t } = useTranslation('examples');
  const having = (...states: string[]): number => items.filter(({ state }) => states.includes(state)).length;
  if (isRunning)
    return (
      <Progress label={t('test.running')} value={having('passed', 'failed', 'unknown')} max={items.length} />
    );
  return (
    <div className={styles.score}>
      <strong data-tone={passed === items.length ? 'success' : undefined}>
        {t('test.score', { passed, total: items.length })}
      </strong>
      {worse.length > 0 && <Badge tone="danger">{t('test.worse', { number: worse.length })}</Badge>}
      {better.length > 0 && <Badge tone="success">{t('test.better', { number: better.length })}</Badge>}
      {having('unknown') > 0 && (
        <Badge tone="warning">{t('test.unjudged', { number: having('unknown') })}</Badge>
      )}
    </div>
  );
}

/** The top of a test's column: what was tested, and what it scored. */
export function TestHeading({ test, hasMenu }: { test: ShownTest; hasMenu: boolean }): ReactNode {
  const { t } = useTranslation('examples');
  const format = useFormat();
  const { id, version, isDraft, isRunning, models, cost, tokens, createdAt } = test;
  const isMeasure = useRoute().query.get('against') === id;
  const entries = [
    {
      label: t('test.measure'),
      icon: Scale,
      checked: isMeasure,
      run: () => setQuery({ against: isMeasure ? null : id }),
    },
    { label: t('test.delete'), icon: Trash2, danger: true, run: () => deleteTest(id) },
  ];
  const spent =
    cost === null
      ? tokens !== null && t('test.tokens', { tokens: format.compact(tokens) })
      : format.dollars(cost);
  return (
    <th scope="col" className={styles.test}>
      <div className={styles.tested}>
        <span>{isDraft ? t('test.unsaved') : t('test.version', { number: version })}</span>
        {isRunning ? (
          <IconButton
            size="sm"
            icon={Square}
            label={t('test.stop')}
            onClick={() => perform(() => client.batches.cancel({ id }))}
          />
        ) : (
          hasMenu && <Menu entries={entries} />
        )}
      </div>
      <small title={models.join(', ')}>{models.join(', ')}</small>
      <Score test={test} />
      <small>
        {spent && `${spent} · `}
        <TimeAgo at={createdAt} />
      </small>
      {isMeasure && <Badge tone="accent">{t('test.isMeasure')}</Badge>}
    </th>
  );
}
