import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../badge.tsx';
import { Input, Select } from '../field.tsx';
import { indexAt, type Place } from './use-document.ts';
import styles from './viewer.module.css';

export function ScanBadge({ place }: { place: Place }): ReactNode {
  const { t } = useTranslation('viewer');
  if (!place.recognised && !place.unread) return null;
  return (
    <span className={styles.scan}>
      <Badge tone="warning">{t(place.unread ? 'unread' : 'recognised')}</Badge>
    </span>
  );
}

interface PlaceControlProps {
  places: Place[];
  offset: number;
  onGo: (place: Place) => void;
}

function PageNumber({ places, offset, onGo }: PlaceControlProps): ReactNode {
  const { t } = useTranslation('viewer');
  const [typed, setTyped] = useState<string>();
  const here = places[indexAt(places, offset)];
  function go(): void {
    const wanted = typed?.trim().toLowerCase();
    setTyped(undefined);
    if (!wanted) return;
    const place = /^\d+$/.test(wanted)
      ? (places.find(({ page = 0 }) => page >= Number(wanted)) ?? places.at(-1))
      : places.find(({ label }) => label?.toLowerCase() === wanted);
    if (place) onGo(place);
  }
  return (
    <span className={styles.pageNumber}>
      <Input
        aria-label={t(here?.kind === 'slide' ? 'slide' : 'page')}
        value={typed ?? here?.page}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={go}
        onKeyDown={(event) => event.key === 'Enter' && go()}
      />
      {t('ofAll', { all: places.at(-1)?.page })} {here?.label && `(${here.label})`}
    </span>
  );
}

function PlaceList({ places, offset, onGo }: PlaceControlProps): ReactNode {
  const { t } = useTranslation('viewer');
  const options = useMemo(
    () =>
      places.map(({ attachment, kind, page, label }, index) => {
        const numbered = page && `${t(kind === 'slide' ? 'slide' : 'page')} ${page}`;
        const names = new Set([attachment, numbered || label?.slice(0, 80)].filter(Boolean));
        return {
          value: String(index),
          label: [...names].join(' · ') || t(index === 0 ? 'beginning' : 'notes'),
        };
      }),
    [places, t],
  );
  return (
    <Select
      className={styles.placeList}
      aria-label={t('goTo')}
      value={String(indexAt(places, offset))}
      options={options}
      onChange={(index) => {
        const place = places[Number(index)];
        if (place) onGo(place);
      }}
    />
  );
}

/** Says where the reader is and jumps: by number among pages and slides, by name among sheets and sections. */
export function PlaceControl(props: PlaceControlProps): ReactNode {
  if (props.places.length < 2) return null;
  const isNumbered = props.places.every(({ page, attachment }) => page && !attachment);
  return isNumbered ? <PageNumber {...props} /> : <PlaceList {...props} />;
}
