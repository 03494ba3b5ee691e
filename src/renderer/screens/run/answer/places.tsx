// The places that hold a value, of which one is shown.
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RunDetail } from '../use-run.ts';
import { openSource, useOpenPlace, verdictOn, type Claim, type Source } from './claims.ts';
import { usePlaceWords } from './place-words.ts';
import styles from './places.module.css';

export function usePlaces({ files }: RunDetail, claim?: Claim): { offered: Source[]; shown?: Source } {
  const placeOf = usePlaceWords(files);
  // A page is offered once, by its best line.
  const offered = (claim?.lookalikes ?? claim?.sources ?? []).filter(
    (one, at, all) => one.page === null || all.findIndex((other) => placeOf(other) === placeOf(one)) === at,
  );
  return { offered, shown: offered[Math.min(useOpenPlace().source, offered.length - 1)] };
}

export function Places({ detail, claim }: { detail: RunDetail; claim: Claim }): ReactNode {
  const { t } = useTranslation('answer');
  const placeOf = usePlaceWords(detail.files);
  const { offered, shown } = usePlaces(detail, claim);
  return (
    <div className={styles.places}>
      <span data-state={claim.state}>{t(`panel.${verdictOn(claim)}`)}</span>
      {offered.map((one, at) => (
        <button
          key={at}
          type="button"
          title={one.text}
          aria-pressed={one === shown}
          onClick={() => openSource(at)}
        >
          {placeOf(one, offered[at - 1])}
        </button>
      ))}
    </div>
  );
}
