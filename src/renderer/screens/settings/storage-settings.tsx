import { useMutation, useQuery } from '@tanstack/react-query';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, perform, type Outputs } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { CopyButton } from '../../components/copy-save.tsx';
import { confirm } from '../../components/dialog.tsx';
import { Card, Item, Muted, Section, Stack } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { chooseFiles, nameOf } from '../../lib/choose-files.ts';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { makeBackup, restoreBackup } from './backup-actions.ts';
import { chooseAndImport, importFromCare } from '../import/import-files.tsx';
import styles from './settings.module.css';

const kinds = ['chains', 'runs'] as const;

function Usage({
  report: { bytes, chains, runs, bin, home },
}: {
  report: Outputs['housekeeping']['storage'];
}): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const format = useFormat();
  const sizes = { ...bytes, other: bytes.database - bytes.files - bytes.runs - bytes.extractedText };
  const parts = (['files', 'runs', 'extractedText', 'skills', 'backups', 'other'] as const)
    .filter((part) => sizes[part] > 0)
    .map((part, rank) => ({ part, size: sizes[part], style: { '--rank': rank } as CSSProperties }));
  const contents = (counts: typeof bin, shown: readonly (typeof kinds)[number][]): string =>
    format.list(shown.map((kind) => t(`common:count.${kind}`, { count: counts[kind] })));
  const inBin = kinds.filter((kind) => bin[kind] > 0);

  return (
    <Card>
      <Stack>
        <Item title={format.bytes(bytes.total)} detail={contents({ chains, runs }, kinds)} />
        <div className={styles.usage}>
          {parts.map(({ part, size, style }) => (
            <span key={part} style={{ ...style, flexGrow: size }} />
          ))}
        </div>
        <ul className={styles.legend}>
          {parts.map(({ part, size, style }) => (
            <li key={part} style={style}>
              {t(`storage.parts.${part}`)} <Muted>{format.bytes(size)}</Muted>
            </li>
          ))}
        </ul>
      </Stack>
      <Item
        title={t('storage.folder')}
        detail={home}
        actions={<CopyButton text={home} label={t('storage.copyPath')} />}
      />
      <Item
        title={t('common:nav.bin')}
        detail={
          inBin.length > 0
            ? t('storage.binHolds', { contents: contents(bin, inBin) })
            : t('storage.binIsEmpty')
        }
        actions={<LinkButton href={paths.bin()}>{t('storage.openBin')}</LinkButton>}
      />
    </Card>
  );
}

function Backups(): ReactNode {
  const { t } = useTranslation('settings');
  const backUp = useMutation({ mutationFn: makeBackup });
  const restore = useMutation({ mutationFn: restoreBackup });

  async function chooseBackup(): Promise<void> {
    const [backup] = await chooseFiles();
    if (!backup) return;
    confirm({
      title: t('storage.restoreTitle', { name: nameOf(backup) }),
      description: t('storage.restoreQuestion'),
      action: t('storage.replace'),
      danger: true,
      run: () => restore.mutate(backup),
    });
  }

  return (
    <Card>
      <Item
        title={t('storage.backUpTitle')}
        detail={t('storage.backUpHint')}
        actions={
          <Button busy={backUp.isPending} onClick={() => backUp.mutate()}>
            {t('storage.backUp')}
          </Button>
        }
      />
      <Item
        title={t('storage.restoreFrom')}
        detail={t('storage.restoreHint')}
        actions={
          <Button busy={restore.isPending} onClick={() => perform(chooseBackup)}>
            {t('storage.restore')}
          </Button>
        }
      />
    </Card>
  );
}

export function StorageSettings(): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const storage = useQuery(api.housekeeping.storage.queryOptions());
  return (
    <>
      <Section title={t('storage.inUse')}>
        <Loaded query={storage}>{(report) => <Usage report={report} />}</Loaded>
      </Section>
      <Section title={t('storage.backups')}>
        <Backups />
      </Section>
      <Section title={t('storage.import')}>
        <Card>
          <Item
            title="MAESTRO CARE"
            detail={t('storage.careHint')}
            actions={<Button onClick={importFromCare}>{t('storage.importCare')}</Button>}
          />
          <Item
            title={t('storage.filesTitle')}
            detail={t('storage.filesHint')}
            actions={
              <>
                <Button onClick={() => chooseAndImport()}>{t('storage.files')}</Button>
                <Button onClick={() => chooseAndImport({ folders: true })}>{t('storage.aFolder')}</Button>
              </>
            }
          />
        </Card>
      </Section>
    </>
  );
}
