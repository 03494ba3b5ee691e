import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button.tsx';

const pageSize = 30;

/** The first rows of a list whose rows are too uneven to virtualise, with a button for more. */
export function Paged<Item>({
  items,
  reveal = 0,
  frame = (rows) => rows,
  children,
}: {
  items: readonly Item[];
  /** The index of a row that must be shown. */
  reveal?: number;
  /** What goes round the rows and not round the button, such as a table. */
  frame?: (rows: ReactNode) => ReactNode;
  children: (item: Item, index: number) => ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(pageSize);
  if (reveal >= shown) setShown(reveal + pageSize);
  return (
    <>
      {frame(items.slice(0, shown).map(children))}
      {items.length > shown && (
        <div>
          <Button size="sm" onClick={() => setShown(shown * 3)}>
            {t('showMore', { count: Math.min(items.length - shown, shown * 2) })}
          </Button>
        </div>
      )}
    </>
  );
}
