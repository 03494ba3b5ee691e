import { BookOpen, ListFilter, TextSearch } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../lib/format.ts';
import { PagesDialog } from './pages-dialog.tsx';
import styles from './reading.module.css';
import type { ReadingForm } from './run-options.ts';
import type { PreflightReport } from './start-run.ts';
import { rangeText } from './summary.ts';

type Offer = PreflightReport['reading']['offers'][number];

export interface ReadingProps {
  report: PreflightReport;
  onReading: (changes: ReadingForm) => void;
}

const icons = { parts: BookOpen, passages: TextSearch, whole: ListFilter };

function OfferButton({ offer, onClick }: { offer: Offer; onClick: () => void }): ReactNode {
  const { t } = useTranslation(['reading', 'preflight']);
  const format = useFormat();
  const { way, parts, pages, calls, cost } = offer;
  const Icon = icons[way];
  const title = {
    parts: parts > 0 ? t('offers.parts', { count: parts }) : t('offers.partsIfNeeded'),
    passages: t('offers.passages'),
    whole: t('offers.pages'),
  };
  return (
    <button type="button" className={styles.offer} onClick={onClick}>
      <strong>
        <Icon /> {title[way]}
      </strong>
      <span>{pages ? t('hints.pages', { count: pages.count }) : t(`hints.${way}`)}</span>
      <b>
        {t('offers.calls', { range: rangeText(calls, format.number) })} ·{' '}
        {cost ? rangeText(cost, format.dollars) : t('preflight:summary.priceUnknown')}
      </b>
    </button>
  );
}

/** The ways to read files that do not fit, each with what the run would then come to. */
export function ReadingOffers({ report, onReading }: ReadingProps): ReactNode {
  const { t } = useTranslation('reading');
  const [choosing, setChoosing] = useState<string>();
  return (
    <fieldset className={styles.offers} aria-label={t('offers.label')}>
      {report.reading.offers.map((offer) => (
        <OfferButton
          key={offer.way}
          offer={offer}
          onClick={() => (offer.pages ? setChoosing(offer.pages.file) : onReading({ reading: offer.way }))}
        />
      ))}
      {choosing !== undefined && (
        <PagesDialog
          name={choosing}
          report={report}
          onChoose={(pages) => onReading({ pages })}
          onClose={() => setChoosing(undefined)}
        />
      )}
    </fieldset>
  );
}
