import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck, Coins, Ellipsis, Pencil, Plus, Server, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, IconButton } from '../../components/button.tsx';
import { confirm, showDialog } from '../../components/dialog.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { showEndpointDialog } from '../models/endpoint-dialog.tsx';
import type { Endpoint } from '../models/endpoint-draft.ts';
import { ModelListDialog } from '../models/model-list.tsx';
import { TrialResult } from '../models/trial-result.tsx';

function EndpointRow({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const { name, baseUrl, model, key, isDefault } = endpoint;
  const trial = useMutation(api.models.test.mutationOptions());
  function change(): void {
    trial.reset();
    showEndpointDialog(endpoint);
  }
  const remove = (): void =>
    confirm({
      title: t('models.removeTitle', { name }),
      description: t('models.removeQuestion'),
      action: t('common:remove'),
      danger: true,
      run: () => perform(() => client.models.remove({ endpoint: name })),
    });

  return (
    <Item
      icon={<Server />}
      title={
        <>
          {name} {isDefault && <Badge tone="accent">{t('models.default')}</Badge>}
        </>
      }
      detail={[model || t('models.noneChosen'), baseUrl, t(`models.keySource.${key}`)].join(' · ')}
      actions={
        <>
          <Button busy={trial.isPending} onClick={() => trial.mutate({ endpoint: name })}>
            {t('models.test')}
          </Button>
          <Menu
            entries={[
              { label: t('models.change'), icon: Pencil, run: change },
              {
                label: t('models.list'),
                icon: Coins,
                run: () => showDialog((close) => <ModelListDialog endpoint={endpoint} onClose={close} />),
              },
              {
                label: t('models.makeDefault'),
                icon: CircleCheck,
                disabled: isDefault,
                run: () => perform(() => client.models.change({ endpoint: name, makeDefault: true })),
              },
              'separator',
              { label: t('common:remove'), icon: Trash2, danger: true, run: remove },
            ]}
          >
            <IconButton icon={Ellipsis} label={t('models.actions', { name })} />
          </Menu>
        </>
      }
    >
      {trial.data && <TrialResult trial={trial.data} />}
    </Item>
  );
}

export function ModelSettings(): ReactNode {
  const { t } = useTranslation('settings');
  const overview = useQuery(api.models.overview.queryOptions());
  const add = (variant?: 'primary'): ReactNode => (
    <Button variant={variant} icon={Plus} onClick={() => showEndpointDialog()}>
      {t('models.add')}
    </Button>
  );
  return (
    <Loaded query={overview}>
      {({ endpoints, active }) => {
        const [standard] = endpoints;
        const isOverridden =
          active && (active.baseUrl !== standard?.baseUrl || active.model !== standard.model);
        return (
          <Section
            title={t('models.servers')}
            description={t('models.serversHint')}
            actions={standard && add()}
          >
            {isOverridden && (
              <Callout title={t('models.fromEnvironment')}>
                {t('models.fromEnvironmentHint', { model: active.model || '—', address: active.baseUrl })}
              </Callout>
            )}
            <Card>
              {endpoints.map((endpoint) => (
                // A test's result must not outlive a change, whoever makes it.
                <EndpointRow key={JSON.stringify({ ...endpoint, isDefault: null })} endpoint={endpoint} />
              ))}
              {!standard && (
                <EmptyState icon={Server} title={t('models.empty')} description={t('models.emptyAdvice')}>
                  {add('primary')}
                </EmptyState>
              )}
            </Card>
          </Section>
        );
      }}
    </Loaded>
  );
}
