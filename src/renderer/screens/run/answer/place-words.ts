import { useTranslation } from 'react-i18next';
import type { RunDetail } from '../use-run.ts';
import type { Source } from './claims.ts';

/** Says where a source is. The file is named only where there are several and the source `before` has not named it. */
export function usePlaceWords(files: RunDetail['files']): (source: Source, before?: Source) => string {
  const { t } = useTranslation('answer');
  return ({ file, page, place }, before) => {
    if (file === null) return t('place.task');
    const within = [
      place?.attachment,
      page ? t(place?.kind === 'slide' ? 'place.slide' : 'place.page', { page }) : place?.label,
      place?.row && t('place.row', { row: place.row }),
    ].filter(Boolean);
    const isNamed = within.length === 0 || (files.length > 1 && before?.file !== file);
    return (isNamed ? [file, ...within] : within).join(', ');
  };
}
