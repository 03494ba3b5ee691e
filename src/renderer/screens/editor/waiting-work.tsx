import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { IconButton, LinkButton } from '../../components/button.tsx';
import { confirm } from '../../components/dialog.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';

interface WaitingWorkProps {
  /** Without one, the chains that were never saved are listed. */
  chainId?: string;
  except?: readonly (string | undefined)[];
  className?: string;
}

/** The way back to unsaved work that is not on screen. */
export function WaitingWork({ chainId, except = [], className }: WaitingWorkProps): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const format = useFormat();
  const { data = [] } = useQuery(
    api.unsaved.list.queryOptions({ input: { screen: 'editor', chainId: chainId ?? null }, gcTime: 0 }),
  );
  const waiting = data.filter(({ id }) => !except.includes(id));
  const discard = (id: string, title: string): void =>
    confirm({
      title: t('waiting.discard', { title }),
      description: t('waiting.forGood'),
      action: t('discard'),
      danger: true,
      run: () => perform(() => client.unsaved.forget({ id })),
    });
  if (waiting.length === 0) return null;
  return (
    <div className={className}>
      <Section title={t(chainId ? 'waiting.changes' : 'waiting.chains')}>
        <Card>
          {waiting.map(({ id, title, updatedAt }) => (
            <Item
              key={id}
              title={title || t('untitled')}
              detail={format.dateTime(updatedAt)}
              actions={
                <>
                  <LinkButton size="sm" href={paths.editor(chainId, { work: id })}>
                    {t('common:open')}
                  </LinkButton>
                  <IconButton
                    size="sm"
                    icon={Trash2}
                    label={t('discard')}
                    onClick={() => discard(id, title || t('untitled'))}
                  />
                </>
              }
            />
          ))}
        </Card>
      </Section>
    </div>
  );
}
