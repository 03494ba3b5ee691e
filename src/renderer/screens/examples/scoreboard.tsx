// A row for each example and a column for each test, newest first.
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Stack } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { Paged } from '../../components/paged.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout, StatusIcon, type Status } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { setQuery, useRoute } from '../../lib/route.ts';
import { removeExample, type ShownExample, type ShownTest } from './actions.ts';
import { showExampleDialog } from './example-dialog.tsx';
import styles from './examples.module.css';
import { Result } from './result.tsx';
import { TestHeading } from './test-heading.tsx';

const testsAtOnce = 3;

const icons: Record<ShownTest['items'][number]['state'], Status> = {
  passed: 'succeeded',
  failed: 'failed',
  unknown: 'warning',
  pending: 'pending',
  running: 'running',
  waiting: 'waiting',
};

const placeOf = (test: ShownTest, example: ShownExample): string => `${test.id}.${example.id}`;

function Cell({ test, example }: { test: ShownTest; example: ShownExample }): ReactNode {
  const { t } = useTranslation('examples');
  const isOpen = useRoute().query.get('result') === placeOf(test, example);
  const item = test.items.find(({ id }) => id === example.id);
  if (!item) return <td className={styles.untested}>—</td>;
  const change = (['worse', 'better'] as const).find((way) => test[way].includes(example.id));
  const isOutdated = item.fingerprint !== example.fingerprint;
  return (
    <td>
      <button
        type="button"
        className={styles.cell}
        data-change={isOutdated ? undefined : change}
        aria-expanded={isOpen}
        onClick={() => setQuery({ result: isOpen ? null : placeOf(test, example) })}
      >
        <span aria-hidden>
          <StatusIcon status={isOutdated ? 'skipped' : icons[item.state]} />
        </span>
        {t(`state.${isOutdated ? 'outdated' : (change ?? item.state)}`)}
      </button>
    </td>
  );
}

interface ScoreboardProps {
  chainId: string;
  /** Inside a dialog: only the last test and the one before it, and nothing that opens another dialog. */
  isBrief?: boolean;
}

function ExampleRows({
  chainId,
  isBrief,
  example,
  tests,
}: ScoreboardProps & { example: ShownExample; tests: ShownTest[] }): ReactNode {
  const { t } = useTranslation(['examples', 'common']);
  const place = useRoute().query.get('result');
  const open = tests.find((test) => placeOf(test, example) === place);
  const entries = [
    { label: t('common:edit'), icon: Pencil, run: () => showExampleDialog({ chainId, example }) },
    { label: t('common:remove'), icon: Trash2, danger: true, run: () => removeExample(chainId, example.id) },
  ];
  return (
    <tbody>
      <tr>
        <th scope="row">
          <div className={styles.example}>
            <div>
              <span title={example.label}>{example.label || t('noTask')}</span>
              <small>{t(`expects.${example.match}`, { expected: example.brief })}</small>
            </div>
            {!isBrief && <Menu entries={entries} />}
          </div>
        </th>
        {tests.map((test) => (
          <Cell key={test.id} test={test} example={example} />
        ))}
      </tr>
      {open && (
        <tr>
          <td colSpan={tests.length + 1} className={styles.result}>
            <Result chainId={chainId} example={example} test={open} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** What got worse comes first, but no row moves while a test runs. */
function inOrder(examples: ShownExample[], tests: ShownTest[]): ShownExample[] {
  const worse = new Set(tests.find(({ isRunning }) => !isRunning)?.worse);
  return examples.toSorted((left, right) => Number(worse.has(right.id)) - Number(worse.has(left.id)));
}

export function Scoreboard({ chainId, isBrief }: ScoreboardProps): ReactNode {
  const { t } = useTranslation('examples');
  const format = useFormat();
  const [limit, setLimit] = useState(isBrief ? 1 : testsAtOnce);
  const against = useRoute().query.get('against') ?? undefined;
  const examples = useQuery(api.examples.list.queryOptions({ input: { chainId } })).data?.examples ?? [];
  const scores = useQuery(
    api.examples.tests.queryOptions({
      input: { chainId, limit, against },
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  return (
    <Loaded query={scores}>
      {({ tests, hasMore }) => (
        <Stack>
          {tests[0]?.pause && (
            <Callout tone="warning" title={t('test.paused')}>
              {format.message(tests[0].pause)}
            </Callout>
          )}
          <Paged
            items={inOrder(examples, tests)}
            frame={(rows) => (
              <div className={styles.board}>
                <table aria-label={t('title')}>
                  <thead>
                    <tr>
                      <th scope="col">{t('count', { count: examples.length })}</th>
                      {tests.map((test) => (
                        <TestHeading key={test.id} test={test} hasMenu={!isBrief} />
                      ))}
                    </tr>
                  </thead>
                  {rows}
                </table>
              </div>
            )}
          >
            {(example) => (
              <ExampleRows
                key={example.id}
                chainId={chainId}
                isBrief={isBrief}
                example={example}
                tests={tests}
              />
            )}
          </Paged>
          {hasMore && !isBrief && (
            <div>
              <Button size="sm" variant="ghost" onClick={() => setLimit(limit + testsAtOnce)}>
                {t('test.earlier')}
              </Button>
            </div>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
