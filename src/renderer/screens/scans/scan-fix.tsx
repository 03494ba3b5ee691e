import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { MessageCode } from '../../../main/messages/index.ts';
import type { Param } from '../../../main/messages/wording.ts';
import { api, client, type Inputs } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { paths } from '../../lib/route.ts';

const doubts = new Set<string>([
  'document-scanned',
  'pages-poorly-recognised',
  'pages-unreadable',
] satisfies MessageCode[]);

export const mayLackLanguage = (cause: Param | undefined): boolean =>
  typeof cause === 'object' && 'code' in cause && doubts.has(cause.code);

/** `request` names the files, and is absent where the screen does not know them. */
interface ScanFixProps {
  request?: Inputs['scans']['recognise'];
}

/** One click downloads Russian and recognises with it. `otherwise` is shown once it is installed. */
function RussianFix({ request, otherwise }: ScanFixProps & { otherwise?: ReactNode }): ReactNode {
  const { t } = useTranslation('scans');
  const languages = useQuery(api.scans.languages.queryOptions()).data;
  const add = useMutation({
    async mutationFn() {
      await client.scans.downloadLanguage({ code: 'rus' });
      if (request) await client.scans.recognise(request);
    },
  });
  if (!languages?.some(({ code, source }) => code === 'rus' && source === 'not-installed')) return otherwise;
  return (
    <Button size="sm" busy={add.isPending} onClick={() => add.mutate()}>
      {t('addRussian')}
    </Button>
  );
}

/** Russian is offered beforehand too, since a long scan takes minutes to prove unreadable without it. */
export function RecogniseFix({ request }: Required<ScanFixProps>): ReactNode {
  const { t } = useTranslation('scans');
  const recognise = useMutation(api.scans.recognise.mutationOptions());
  return (
    <>
      <RussianFix request={request} />
      <Button size="sm" busy={recognise.isPending} onClick={() => recognise.mutate(request)}>
        {t('recognise')}
      </Button>
    </>
  );
}

export function LanguageFix({ request }: ScanFixProps): ReactNode {
  const { t } = useTranslation('scans');
  const link = (
    <LinkButton size="sm" href={paths.settings('scans')}>
      {t('otherLanguage')}
    </LinkButton>
  );
  return <RussianFix request={request} otherwise={link} />;
}
