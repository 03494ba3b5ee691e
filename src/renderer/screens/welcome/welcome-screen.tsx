import { ORPCError } from '@orpc/client';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowRight, CircleCheck, FileDown, FileText, FolderInput, Play, Plus, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

import { api, client, type Outputs } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Card, Item, Muted, Page, PageBody, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import logo from '../../logo.svg';
import { setPreferences } from '../../shell/preferences.ts';
import { chooseAndImport, importFromCare } from '../import/import-files.tsx';
import { showEndpointDialog } from '../models/endpoint-dialog.tsx';
import { startRun } from '../preflight/start-run.ts';
import styles from './welcome.module.css';

type Starter = Outputs['exchange']['starters'][number];

/** Gives the id of the first chain. A starter that the library has already is not added again. */
async function addStarters(starters: true | string[]): Promise<string> {
  const { chains, failed } = await client.exchange.import({ starters });
  const [failure] = failed;
  if (failure) throw new ORPCError('REPRISE', { data: failure });
  return chains.firstId ?? '';
}

function StarterCard({
  starter: { id, name, description, needsModel, files, steps },
}: {
  starter: Starter;
}): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const add = useMutation({
    mutationFn: () => addStarters([id]),
    onSuccess: (chainId) => (needsModel ? undefined : startRun(chainId)),
  });
  return (
    <li className={styles.starter} data-featured={!needsModel}>
      <h3>{name}</h3>
      <p>{description}</p>
      <footer>
        {needsModel && <FileText />}
        <span>
          {needsModel ? (
            files.join(', ') || t('common:count.steps', { count: steps })
          ) : (
            <Badge tone="accent">{t('welcome.noModel')}</Badge>
          )}
        </span>
        {add.data && needsModel ? (
          <LinkButton size="sm" icon={ArrowRight} href={paths.chain(add.data)}>
            {t('common:open')}
          </LinkButton>
        ) : (
          <Button
            size="sm"
            variant={needsModel ? 'secondary' : 'primary'}
            icon={needsModel ? Plus : Play}
            busy={add.isPending}
            onClick={() => add.mutate()}
          >
            {t(needsModel ? 'common:add' : 'welcome.tryIt')}
            <span className="visually-hidden">: {name}</span>
          </Button>
        )}
      </footer>
    </li>
  );
}

function SetUp(): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const active = useQuery(api.models.overview.queryOptions()).data?.active;
  const care = useQuery(api.exchange.careFolder.queryOptions()).data;
  return (
    <Card>
      <Item
        icon={active?.model ? <CircleCheck /> : <Server />}
        title={active?.model ? t('welcome.modelChosen', { model: active.model }) : t('welcome.model')}
        detail={active?.model ? active.baseUrl : t('welcome.modelHint')}
        actions={
          active?.model ? (
            <LinkButton href={paths.settings('models')}>{t('common:edit')}</LinkButton>
          ) : (
            <Button onClick={() => showEndpointDialog()}>{t('welcome.chooseModel')}</Button>
          )
        }
      />
      {care?.exists && (
        <Item
          icon={<FolderInput />}
          title={t('welcome.care')}
          detail={care.path}
          actions={<Button onClick={importFromCare}>{t('welcome.importCare')}</Button>}
        />
      )}
      <Item
        icon={<FileDown />}
        title={t('welcome.own')}
        detail={t('welcome.ownHint')}
        actions={<Button onClick={() => chooseAndImport()}>{t('common:create.importFiles')}</Button>}
      />
    </Card>
  );
}

export function WelcomeScreen(): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const { language } = useFormat();
  const starters = useQuery(api.exchange.starters.queryOptions({ staleTime: 'static' }));
  const addAll = useMutation({
    mutationFn: () => addStarters(true),
    onSuccess: () => navigate(paths.library()),
  });
  // Those that run at once come first, then those in the user's language.
  const rank = (starter: Starter): number =>
    Number(starter.needsModel) * 2 + Number(starter.language !== language);

  return (
    <Page
      title={t('welcome.title')}
      actions={
        <LinkButton variant="ghost" href={paths.library()} onClick={() => setPreferences({ welcomed: true })}>
          {t('welcome.skip')}
        </LinkButton>
      }
    >
      <PageBody>
        <header className={styles.hero}>
          <img src={logo} alt="" />
          <div>
            <h2>{t('welcome.headline')}</h2>
            <Muted>{t('welcome.pitch')}</Muted>
          </div>
        </header>
        <Section
          title={t('common:create.starters')}
          description={t('welcome.startersHint')}
          actions={
            <Button size="sm" icon={Plus} busy={addAll.isPending} onClick={() => addAll.mutate()}>
              {t('welcome.addAll')}
            </Button>
          }
        >
          <Loaded query={starters}>
            {(all) => (
              <ul className={styles.starters}>
                {all
                  .toSorted((left, right) => rank(left) - rank(right))
                  .map((starter) => (
                    <StarterCard key={starter.id} starter={starter} />
                  ))}
              </ul>
            )}
          </Loaded>
        </Section>
        <Section title={t('welcome.setUp')}>
          <SetUp />
        </Section>
      </PageBody>
    </Page>
  );
}
