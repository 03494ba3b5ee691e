import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { ArchiveRestore, CopyPlus, History, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { contentOf } from '../../../main/chain/editing/content.ts';
import type { JsonObject } from '../../../main/chain/json.ts';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, IconButton, LinkButton } from '../../components/button.tsx';
import { Field, Select } from '../../components/field.tsx';
import { Item, PageBody, Section } from '../../components/layout.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { toast } from '../../components/toast.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths, setQuery, useRoute } from '../../lib/route.ts';
import { ChainChanges } from './chain-changes.tsx';
import styles from './versions.module.css';

type Version = Outputs['chains']['versions']['list'][number];

const documentOf = ({ version }: Outputs['chains']['get']): JsonObject => contentOf(version.text).document;

/** A version never changes. */
const useDocument = (id: string, versionNumber: number): UseQueryResult<JsonObject> =>
  useQuery(
    api.chains.get.queryOptions({ input: { id, versionNumber }, staleTime: 'static', select: documentOf }),
  );

function Difference({ chainId, from, to }: { chainId: string; from: number; to: number }): ReactNode {
  const [earlier, later] = [useDocument(chainId, from), useDocument(chainId, to)];
  return (
    <Loaded query={earlier}>
      {(before) => <Loaded query={later}>{(after) => <ChainChanges before={before} after={after} />}</Loaded>}
    </Loaded>
  );
}

function VersionActions({
  chainId: id,
  number,
  newest,
}: {
  chainId: string;
  number: number;
  newest: number;
}): ReactNode {
  const { t } = useTranslation('editor');

  async function restore(): Promise<void> {
    const restored = await client.chains.versions.restore({ id, versionNumber: number });
    if (restored.number === newest) return toast(t('versions.alreadyCurrent'));
    setQuery({ version: null, against: null });
    toast(t('versions.restored', { from: number, number: restored.number }), {
      undo: () => perform(() => client.chains.versions.restore({ id, versionNumber: newest })),
    });
  }

  async function duplicate(): Promise<void> {
    const { name } = await client.chains.get({ id });
    const copy = await client.chains.duplicate({
      id,
      versionNumber: number,
      name: t('versions.copyName', { name, number }),
    });
    navigate(paths.chain(copy.id));
  }

  return (
    <>
      <IconButton icon={CopyPlus} label={t('versions.duplicate')} onClick={() => perform(duplicate)} />
      {number !== newest && (
        <Button icon={ArchiveRestore} onClick={() => perform(restore)}>
          {t('versions.restore')}
        </Button>
      )}
    </>
  );
}

function Versions({ chainId, versions }: { chainId: string; versions: Version[] }): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const format = useFormat();
  const { query } = useRoute();
  const [newest] = versions;
  const named = (name: string, among: Version[]): Version | undefined =>
    among.find(({ number }) => String(number) === query.get(name));
  const shown = named('version', versions) ?? newest;
  const others = versions.filter((version) => version !== shown);
  const other =
    named('against', others) ?? others.find(({ number }) => number < (shown?.number ?? 0)) ?? others[0];
  if (!newest || !shown || !other)
    return (
      <EmptyState icon={History} title={t('versions.onlyOne')} description={t('versions.onlyOneAdvice')}>
        <LinkButton icon={Pencil} href={paths.editor(chainId)}>
          {t('versions.edit')}
        </LinkButton>
      </EmptyState>
    );

  const nameOf = ({ number }: Version): string => t('versions.number', { number });
  const [from, to] = [Math.min(shown.number, other.number), Math.max(shown.number, other.number)];
  const facts = [
    format.dateTime(shown.createdAt),
    t('common:count.steps', { count: shown.stepCount }),
    shown.restoredFrom !== null && t('versions.restoredFrom', { number: shown.restoredFrom }),
  ];
  return (
    <div className={styles.frame}>
      <div className={styles.list}>
        <VirtualList
          label={t('versions.heading')}
          items={versions}
          keyOf={({ id }) => id}
          rowHeight={50}
          activeKey={shown.id}
          onActivate={({ number }) => setQuery({ chain: chainId, version: number, against: null })}
        >
          {(version) => (
            <div className={styles.row}>
              {nameOf(version)}
              <small>
                <TimeAgo at={version.createdAt} />
              </small>
            </div>
          )}
        </VirtualList>
      </div>
      <PageBody wide>
        <Item
          title={
            <>
              <h3>{nameOf(shown)}</h3>{' '}
              {shown === newest && <Badge tone="accent">{t('versions.current')}</Badge>}
            </>
          }
          detail={facts.filter(Boolean).join(' · ')}
          actions={<VersionActions chainId={chainId} number={shown.number} newest={newest.number} />}
        />
        <Section
          title={t('versions.direction', { from, to })}
          actions={
            others.length > 1 && (
              <Field label={t('versions.compareWith')} inline>
                <Select
                  value={String(other.number)}
                  options={others.map((version) => ({
                    value: String(version.number),
                    label: nameOf(version),
                  }))}
                  onChange={(against) => setQuery({ chain: chainId, against })}
                />
              </Field>
            )
          }
        >
          <Difference key={`${from}-${to}`} chainId={chainId} from={from} to={to} />
        </Section>
      </PageBody>
    </div>
  );
}

/** The Versions tab of a chain's page. It fills a column. */
export function ChainVersions({ chainId }: { chainId: string }): ReactNode {
  const versions = useQuery(api.chains.versions.list.queryOptions({ input: { id: chainId } }));
  return <Loaded query={versions}>{(list) => <Versions chainId={chainId} versions={list} />}</Loaded>;
}
