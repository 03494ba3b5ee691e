import { useQuery } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Input } from '../../components/field.tsx';
import { Card, Item, Muted } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { matches } from '../../../main/text/fold.ts';
import type { Endpoint } from './endpoint-draft.ts';
import { FactsDialog } from './facts-dialog.tsx';
import { useFactsText, type ModelFacts } from './trial-result.tsx';

const mostShown = 50;

/** What a server offers, with each model's context size and price. */
export function ModelListDialog({
  endpoint: { name },
  onClose,
}: {
  endpoint: Endpoint;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const factsText = useFactsText();
  const [search, setSearch] = useState('');
  const [edited, setEdited] = useState<ModelFacts>();
  const models = useQuery(api.models.list.queryOptions({ input: { endpoint: name, withChosen: true } }));
  const inUse = useQuery(api.models.overview.queryOptions()).data?.endpoints.find(
    (one) => one.name === name,
  )?.model;
  const found = (models.data ?? []).filter(({ id }) => matches(id, search));

  return (
    <>
      <Dialog title={t('facts.title', { name })} wide onClose={onClose}>
        <Input
          type="search"
          aria-label={t('endpoint.findModel')}
          placeholder={t('endpoint.findModel')}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Loaded query={models}>
          {() => (
            <Card>
              {found.slice(0, mostShown).map((model) => (
                <Item
                  key={model.id}
                  title={model.id}
                  detail={factsText(model)}
                  actions={
                    <>
                      {model.id === inUse ? (
                        <Badge tone="accent">{t('facts.inUse')}</Badge>
                      ) : (
                        <Button
                          size="sm"
                          onClick={() =>
                            perform(() => client.models.change({ endpoint: name, model: model.id }))
                          }
                        >
                          {t('facts.use')}
                        </Button>
                      )}
                      <IconButton
                        size="sm"
                        icon={Pencil}
                        label={t('facts.edit', { model: model.id })}
                        onClick={() => setEdited(model)}
                      />
                    </>
                  }
                />
              ))}
              {(found.length === 0 || found.length > mostShown) && (
                <p>
                  <Muted>
                    {found.length === 0
                      ? t('common:nothingFound')
                      : t('facts.more', { count: found.length - mostShown })}
                  </Muted>
                </p>
              )}
            </Card>
          )}
        </Loaded>
      </Dialog>
      {edited && (
        <FactsDialog endpoint={name} model={edited.id} known={edited} onClose={() => setEdited(undefined)} />
      )}
    </>
  );
}
