import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TextRange } from '../../../main/reading/places.ts';
import { chordOf } from '../../lib/shortcuts.ts';
import { Button } from '../button.tsx';
import { Modal, showDialog } from '../dialog.tsx';
import { DocumentViewer } from './document-viewer.tsx';
import type { ViewerSource } from './use-document.ts';
import styles from './viewer.module.css';

export function ViewerDialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <Modal
      className={styles.dialog}
      aria-describedby={undefined}
      onClose={onClose}
      onKeyDown={(event) => {
        if (chordOf(event.nativeEvent) !== 'mod+f') return;
        event.preventDefault();
        event.currentTarget.querySelector<HTMLInputElement>('[type=search]')?.select();
      }}
    >
      <div className={styles.head}>
        <Radix.Title>{title}</Radix.Title>
        <Button variant="ghost" size="sm" icon={X} aria-label={t('close')} onClick={onClose} />
      </div>
      {children}
    </Modal>
  );
}

export function showDocument(source: ViewerSource, range?: TextRange): void {
  showDialog((close) => (
    <ViewerDialog title={source.name} onClose={close}>
      <DocumentViewer source={source} range={range} />
    </ViewerDialog>
  ));
}
