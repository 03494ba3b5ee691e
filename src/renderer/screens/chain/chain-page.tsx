import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ArchiveRestore, ArrowLeft, Play, ShieldCheck, Star, Tag } from 'lucide-react';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listedSteps } from '../../../main/chain/editing/steps.ts';
import type { Json } from '../../../main/chain/json.ts';
import { parseStoredJson } from '../../../main/chain/json-text.ts';
import { api, client, perform } from '../../api/client.ts';
import { Button, IconButton, LinkButton } from '../../components/button.tsx';
import { InlineEdit } from '../../components/inline-edit.tsx';
import { Row } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { ErrorBoundary, Loaded, Skeleton } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { Tooltip } from '../../components/tooltip.tsx';
import { useCommands } from '../../lib/commands.ts';
import { paths, setQuery, useQueryChoice } from '../../lib/route.ts';
import { markFavourite } from '../library/actions.ts';
import { useChainCommands } from '../library/chain-commands.ts';
import { startRun, useIsStarting } from '../preflight/start-run.ts';
import styles from './chain.module.css';
import { ChainTags } from './chain-tags.tsx';
import { saveDetails, type ShownChain } from './details.ts';
import { Overview } from './overview.tsx';
import { StepsTab } from './steps-tab.tsx';

const ChainRuns = lazy(async () => ({ default: (await import('../runs/chain-runs.tsx')).ChainRuns }));
const ExamplesTab = lazy(async () => ({
  default: (await import('../examples/examples-tab.tsx')).ExamplesTab,
}));
const ChainVersions = lazy(async () => ({
  default: (await import('../versions/chain-versions.tsx')).ChainVersions,
}));

interface ContentProps {
  chain: ShownChain;
  /** Another chain has been chosen and is on its way, so no shortcut may act on this one. */
  isLeaving: boolean;
}

function Heading({ chain, isLeaving }: ContentProps): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const { id, name, isFavourite } = chain;
  const isStarting = useIsStarting(id);
  const entries = useChainCommands(chain);
  const [isTagging, setIsTagging] = useState(false);
  const addTag = { label: t('tags.add'), icon: Tag, shortcut: 't', run: () => setIsTagging(true) };
  const commands = entries.filter((entry) => entry !== 'separator');
  useCommands(name, isLeaving ? [] : [...commands, addTag]);
  return (
    <header className={styles.heading}>
      <div className={styles.titleRow}>
        <IconButton
          className={styles.back}
          icon={ArrowLeft}
          label={t('backToList')}
          onClick={() => setQuery({ list: 1 })}
        />
        <h2 className="visually-hidden">{name}</h2>
        <div className={styles.name}>
          <InlineEdit
            label={t('name')}
            value={name}
            required
            onSave={(text) => saveDetails({ id, name: text })}
          />
        </div>
        <Row gap={1}>
          <IconButton
            className={styles.star}
            icon={Star}
            label={t('favourite')}
            shortcut="f"
            aria-pressed={isFavourite}
            onClick={() => markFavourite([id], !isFavourite)}
          />
          <Menu entries={entries} />
          <Tooltip content={t('actions.preflight')} shortcut="p">
            <LinkButton
              className={styles.check}
              icon={ShieldCheck}
              href={paths.preflight(id)}
              aria-label={t('check')}
            >
              <span>{t('check')}</span>
            </LinkButton>
          </Tooltip>
          <Tooltip content={t('runHint')} shortcut="mod+enter">
            <Button variant="primary" icon={Play} busy={isStarting} onClick={() => startRun(id)}>
              {t('common:run')}
            </Button>
          </Tooltip>
        </Row>
      </div>
      <ChainTags chain={chain} open={isTagging} onOpenChange={setIsTagging} />
      {chain.deletedAt !== null && (
        <Callout
          tone="warning"
          actions={
            <Button
              size="sm"
              icon={ArchiveRestore}
              onClick={() => perform(() => client.housekeeping.bin.restore({ chains: [id] }))}
            >
              {t('bin.restore')}
            </Button>
          }
        >
          {t('bin.chainIsHere')}
        </Callout>
      )}
    </header>
  );
}

function Content({ chain, isLeaving }: ContentProps): ReactNode {
  const { t } = useTranslation(['library', 'examples']);
  const [tab, setTab] = useQueryChoice('tab', ['overview', 'steps', 'runs', 'examples', 'versions']);
  const document: Json = useMemo(() => parseStoredJson(chain.version.text), [chain.version.text]);
  const steps = useMemo(() => listedSteps(document), [document]);
  return (
    <article
      className={styles.page}
      aria-label={chain.name}
      data-chain-id={chain.id}
      data-chain-name={chain.name}
    >
      <Heading chain={chain} isLeaving={isLeaving} />
      <Tabs
        label={t('tabs.label')}
        value={tab}
        onChange={setTab}
        tabs={[
          { value: 'overview', label: t('tabs.overview') },
          { value: 'steps', label: t('tabs.steps'), count: chain.stepCount },
          { value: 'runs', label: t('tabs.runs'), count: chain.runCount },
          { value: 'examples', label: t('examples:title') },
          {
            value: 'versions',
            label: t('tabs.versions'),
            count: chain.versionNumber > 1 ? chain.versionNumber : 0,
          },
        ]}
      >
        <ErrorBoundary key={tab}>
          <Suspense fallback={<Skeleton />}>
            {tab === 'overview' && <Overview chain={chain} steps={steps} />}
            {tab === 'steps' && <StepsTab chainId={chain.id} document={document} steps={steps} />}
            {tab === 'runs' && <ChainRuns chainId={chain.id} />}
            {tab === 'examples' && <ExamplesTab chainId={chain.id} />}
            {tab === 'versions' && <ChainVersions chainId={chain.id} />}
          </Suspense>
        </ErrorBoundary>
      </Tabs>
    </article>
  );
}

export function ChainPage({ chainId }: { chainId: string }): ReactNode {
  // The last chain stays for the moment that the next takes to arrive, so that arrowing down the list does not flicker.
  const chain = useQuery(
    api.chains.get.queryOptions({ input: { id: chainId }, placeholderData: keepPreviousData }),
  );
  return (
    <Loaded query={chain} rows={6}>
      {(loaded) => <Content key={loaded.id} chain={loaded} isLeaving={chain.isPlaceholderData} />}
    </Loaded>
  );
}
