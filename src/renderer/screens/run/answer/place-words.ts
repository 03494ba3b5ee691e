import { useTranslation } from 'react-i18next';
import type { RunDetail } from '../use-run.ts';
import type { Source } from './claims.ts';

/** Says where a source is. The file is named only where there are several, or nothing else to say. */
export function usePlaceWords(files: RunDetail['files']): (source: Source) => string {
  const { t } = useTranslation('answer');
  return ({ file, page, place }) => {
    if (file === null) return t('place.task');
    const within = [
      place?.attachment,
      page ? t(place?.kind === 'slide' ? 'place.slide' : 'place.page', { page }) : place?.label,
      place?.row && t('place.row', { row: place.row }),
    ].filter(Boolean);
    return (files.length > 1 || within.length === 0 ? [file, ...within] : within).join(', ');
  };
}
