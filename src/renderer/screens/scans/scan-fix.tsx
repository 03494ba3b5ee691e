import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { MessageCode } from '../../../main/messages/index.ts';
import type { Param } from '../../../main/messages/wording.ts';
import { api, client, showError, type Inputs } from '../../api/client.ts';
import { errorData } from '../../api/errors.ts';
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

/** Whoever pressed Cancel needs no message about it. */
function useScanWork(work: () => Promise<unknown>): { busy: boolean; onClick: () => void } {
  const { isPending, mutate } = useMutation({
    mutationFn: work,
    meta: { showsOwnError: true },
    onError: (error) => errorData(error)?.code !== 'scan-cancelled' && showError(error),
  });
  return { busy: isPending, onClick: () => mutate() };
}

export function RecogniseFix({ request }: Required<ScanFixProps>): ReactNode {
  const { t } = useTranslation('scans');
  return (
    <Button size="sm" {...useScanWork(() => client.scans.recognise(request))}>
      {t('recognise')}
    </Button>
  );
}

export function LanguageFix({ request }: ScanFixProps): ReactNode {
  const { t } = useTranslation('scans');
  const languages = useQuery(api.scans.languages.queryOptions()).data;
  const addRussian = useScanWork(async () => {
    await client.scans.downloadLanguage({ code: 'rus' });
    if (request) await client.scans.recognise(request);
  });
  return (
    <>
      {languages?.some(({ code, source }) => code === 'rus' && source === 'not-installed') && (
        <Button size="sm" {...addRussian}>
          {t('addRussian')}
        </Button>
      )}
      <LinkButton size="sm" href={paths.settings('scans')}>
        {t('otherLanguage')}
      </LinkButton>
    </>
  );
}
