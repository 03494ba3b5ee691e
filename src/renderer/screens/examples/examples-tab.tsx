import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ListChecks, Plus, Sheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { PageBody, Section } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { useCommands } from '../../lib/commands.ts';
import { addFromTable } from './actions.ts';
import { showExampleDialog } from './example-dialog.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { showTestDialog } from './test-dialog.tsx';

export function ExamplesTab({ chainId }: { chainId: string }): ReactNode {
  const { t } = useTranslation(['examples', 'common']);
  const list = useQuery(api.examples.list.queryOptions({ input: { chainId } }));
  const isEmpty = !list.data?.examples.length;
  const adders = [
    { label: t('write'), icon: Plus, run: () => showExampleDialog({ chainId }) },
    { label: t('fromTable'), icon: Sheet, run: () => addFromTable(chainId) },
  ];
  const test = {
    label: t('test.start'),
    icon: ListChecks,
    disabled: isEmpty,
    run: () => showTestDialog({ chainId }),
  };
  useCommands(t('title'), [test, ...adders]);
  const actions = (
    <>
      <Menu entries={adders}>
        <Button>
          {t('common:add')}
          <ChevronDown />
        </Button>
      </Menu>
      <Button icon={test.icon} onClick={test.run}>
        {test.label}
      </Button>
    </>
  );
  return (
    <Loaded query={list}>
      {() =>
        isEmpty ? (
          <EmptyState icon={ListChecks} title={t('empty')} description={t('emptyHint')}>
            {adders.map(({ label, icon, run }) => (
              <Button key={label} icon={icon} onClick={run}>
                {label}
              </Button>
            ))}
          </EmptyState>
        ) : (
          <PageBody wide>
            <Section title={t('title')} description={t('hint')} actions={actions}>
              <Scoreboard chainId={chainId} />
            </Section>
          </PageBody>
        )
      }
    </Loaded>
  );
}
