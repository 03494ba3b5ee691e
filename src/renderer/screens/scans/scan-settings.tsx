import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { confirm } from '../../components/dialog.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { chooseFiles } from '../../lib/choose-files.ts';
import { useFormat } from '../../lib/format.ts';

function LanguageRow({ code, source }: Outputs['scans']['languages'][number]): ReactNode {
  const { t } = useTranslation(['scans', 'common']);
  const name = new Intl.DisplayNames(useFormat().language, { type: 'language' }).of(code.slice(0, 3));
  const download = useMutation(api.scans.downloadLanguage.mutationOptions());
  const remove = (): void =>
    confirm({
      title: t('removeTitle', { name }),
      description: t('removeQuestion'),
      action: t('common:remove'),
      danger: true,
      run: () => perform(() => client.scans.removeLanguage({ code })),
    });
  return (
    <Item
      title={`${name} (${code})`}
      detail={t(`sources.${source}`)}
      actions={
        <>
          {source === 'not-installed' && (
            <Button size="sm" busy={download.isPending} onClick={() => download.mutate({ code })}>
              {t('download')}
            </Button>
          )}
          {source === 'library' && (
            <Button size="sm" onClick={remove}>
              {t('common:remove')}
            </Button>
          )}
        </>
      }
    />
  );
}

export function ScanSettings(): ReactNode {
  const { t } = useTranslation('scans');
  const languages = useQuery(api.scans.languages.queryOptions());
  const add = useMutation(api.scans.addLanguage.mutationOptions());
  async function choose(): Promise<void> {
    const [file] = await chooseFiles();
    if (file) add.mutate({ file });
  }
  return (
    <Section
      title={t('title')}
      description={t('hint')}
      actions={
        <Button icon={Plus} busy={add.isPending} onClick={() => perform(choose)}>
          {t('addFile')}
        </Button>
      }
    >
      <Loaded query={languages} rows={2}>
        {(listed) => (
          <Card>
            {listed.map((language) => (
              <LanguageRow key={language.code} {...language} />
            ))}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}
