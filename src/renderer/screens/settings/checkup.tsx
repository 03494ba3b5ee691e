import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { useFormat } from '../../lib/format.ts';

const tones = { ok: 'success', absent: 'neutral', problem: 'danger' } as const;

/** Only on the user's word, because it reads the whole library. */
export function Checkup(): ReactNode {
  const { t } = useTranslation('settings');
  const { language } = useFormat();
  const check = useMutation(api.housekeeping.checkSetUp.mutationOptions());
  return (
    <Section title={t('checkup.title')}>
      <Card>
        <Item
          title={t('checkup.question')}
          detail={t('checkup.hint')}
          actions={
            <Button busy={check.isPending} onClick={() => check.mutate(undefined)}>
              {t('checkup.run')}
            </Button>
          }
        />
        {check.data?.map(({ name, state, detail }) => (
          <Item
            key={name}
            title={t(`checkup.parts.${name}`)}
            detail={detail[language]}
            actions={<Badge tone={tones[state]}>{t(`checkup.states.${state}`)}</Badge>}
          />
        ))}
      </Card>
    </Section>
  );
}
