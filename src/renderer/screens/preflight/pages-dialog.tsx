import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { readPageList, writePageList } from '../../../main/reading/pages.ts';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';
import type { PreflightReport } from './start-run.ts';

interface PagesDialogProps {
  name: string;
  report: PreflightReport;
  /** Is given the pages of every file. */
  onChoose: (pages: Record<string, string>) => void;
  onClose: () => void;
}

export function PagesDialog({ name, report, onChoose, onClose }: PagesDialogProps): ReactNode {
  const { t } = useTranslation('reading');
  const { [name]: before, ...others } = report.reading.pages;
  const [text, setText] = useState(before ?? '');
  const [wasSubmitted, setSubmitted] = useState(false);
  const of = report.files.find((file) => file.name === name)?.pages ?? 0;
  const fit = report.reading.offers.find(({ pages }) => pages?.file === name)?.pages?.count;
  const choice = readPageList(
    text,
    Array.from({ length: of }, (_, index) => index + 1),
  );

  function fault(): string | undefined {
    if ('pages' in choice) return undefined;
    if (choice.problem === 'no-such-page') return t('pages.noSuchPage', { page: choice.page, of });
    // "1-" is on the way to a list.
    return wasSubmitted ? t('pages.notAList') : undefined;
  }
  function choose(pages: Record<string, string>): void {
    onChoose(pages);
    onClose();
  }
  const tally = [
    'pages' in choice && t('pages.chosen', { chosen: choice.pages.length, of }),
    fit && t('pages.fit', { fit }),
  ];

  return (
    <Dialog
      title={t('pages.title', { name })}
      description={t('pages.hint', { of })}
      onClose={onClose}
      actions={before !== undefined && <Button onClick={() => choose(others)}>{t('pages.useAll')}</Button>}
      submit={{
        label: t('pages.use'),
        run: () =>
          'pages' in choice ? choose({ ...others, [name]: writePageList(choice.pages) }) : setSubmitted(true),
      }}
    >
      <Field label={t('pages.label')} hint={tally.filter(Boolean).join(' ')} error={fault()}>
        <Input value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
    </Dialog>
  );
}
