import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { own } from '../../../main/chain/json.ts';
import { readingWays } from '../../../main/log/events.ts';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Field, Select } from '../../components/field.tsx';
import { Card, Item } from '../../components/layout.tsx';
import { NumberField } from '../../components/number-field.tsx';
import { showPageList } from '../../lib/page-list.ts';
import { PagesDialog } from './pages-dialog.tsx';
import type { ReadingProps } from './reading-offers.tsx';
import styles from './reading.module.css';
import type { ReadingForm } from './run-options.ts';
import { useReadingSummary } from './summary.ts';

/** The way of reading, and each file's pages. The report has what the chain remembers. */
export function ReadingSettings({
  report,
  options,
  onReading,
}: ReadingProps & { options: ReadingForm }): ReactNode {
  const { t } = useTranslation('reading');
  const summary = useReadingSummary(report);
  const [choosing, setChoosing] = useState<string>();
  const [isOpen, setOpen] = useState<boolean>();
  if (report.estimate.filePrompts.length === 0) return null;
  const way = options.reading ?? report.reading.way;
  const passageTokens = options.reading
    ? options.passageTokens
    : (report.reading.passage_tokens ?? undefined);
  const pages = options.pages ?? report.reading.pages;
  function change(changes: ReadingForm): void {
    setOpen(true);
    onReading(changes);
  }
  return (
    <Disclosure title={t('title')} detail={summary} open={isOpen ?? summary !== ''} onOpenChange={setOpen}>
      <Card>
        <Field inline label={t('way')} hint={t(`hints.${way}`)}>
          <Select
            className={styles.way}
            value={way}
            options={readingWays.map((value) => ({ value, label: t(`ways.${value}`) }))}
            onChange={(reading) => change({ reading, passageTokens: undefined })}
          />
        </Field>
        {way === 'passages' && (
          <NumberField
            kind="count"
            label={t('passageTokens')}
            hint={t('passageTokensHint')}
            placeholder={t('passageTokensBlank')}
            value={passageTokens}
            onChange={(value) => change({ reading: way, passageTokens: value })}
          />
        )}
        {report.files
          .filter((file) => file.pages > 1)
          .map(({ name, pages: of }) => {
            const list = own(pages, name);
            return (
              <Item
                key={name}
                title={name}
                detail={list ? t('pages.some', { list: showPageList(list), of }) : t('pages.all', { of })}
                actions={
                  <Button
                    size="sm"
                    aria-label={t('pages.chooseOf', { name })}
                    onClick={() => setChoosing(name)}
                  >
                    {t('pages.choose')}
                  </Button>
                }
              />
            );
          })}
      </Card>
      {choosing !== undefined && (
        <PagesDialog
          name={choosing}
          report={report}
          onChoose={(chosen) => change({ pages: chosen })}
          onClose={() => setChoosing(undefined)}
        />
      )}
    </Disclosure>
  );
}
