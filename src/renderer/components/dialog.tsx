import { useStore } from '@nanostores/react';
import { X } from 'lucide-react';
import { atom } from 'nanostores';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { followsClick } from '../lib/double-clicks.ts';
import { Button } from './button.tsx';
import styles from './overlay.module.css';

/** A bare modal surface. It is open for as long as it is rendered, and then gives the focus back. */
export function Modal({
  onClose,
  ...content
}: { onClose: () => void } & ComponentProps<typeof Radix.Content>): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim}>
          <Radix.Content
            // A double click on the button that opens it ends on the scrim.
            onPointerDownOutside={(event) =>
              followsClick(event.detail.originalEvent) && event.preventDefault()
            }
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
            }}
            {...content}
          />
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  /** The main button, which Enter presses. Cancel is put beside it. */
  submit?: { label: string; run: () => void; busy?: boolean; disabled?: boolean; danger?: boolean };
  /** More buttons, before those two. */
  actions?: ReactNode;
  children?: ReactNode;
}

function focusFirstField(event: Event): void {
  if (!(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  const first = event.target.querySelector<HTMLElement>('input, textarea, select, [type=submit]:enabled');
  (first ?? event.target).focus();
  if (first instanceof HTMLInputElement) first.select();
}

export function Dialog({
  title,
  description,
  wide,
  onClose,
  submit,
  actions,
  children,
}: DialogProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Modal
      className={styles.dialog}
      data-wide={wide}
      onClose={onClose}
      onOpenAutoFocus={focusFirstField}
      {...(!description && { 'aria-describedby': undefined })}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!submit?.busy) submit?.run();
        }}
      >
        <div className={styles.head}>
          <Radix.Title className={styles.title}>{title}</Radix.Title>
          <Button variant="ghost" size="sm" icon={X} aria-label={t('close')} onClick={onClose} />
        </div>
        <div className={styles.body} tabIndex={submit ? undefined : 0}>
          {description && <Radix.Description className={styles.description}>{description}</Radix.Description>}
          {children}
        </div>
        {(submit || actions) && (
          <div className={styles.actions}>
            {actions}
            {submit && <Button onClick={onClose}>{t('cancel')}</Button>}
            {submit && (
              <Button
                type="submit"
                variant={submit.danger ? 'danger' : 'primary'}
                busy={submit.busy}
                disabled={submit.disabled}
              >
                {submit.label}
              </Button>
            )}
          </div>
        )}
      </form>
    </Modal>
  );
}

const shown = atom<ReactNode>(null);

// Back and forward leave the screen that the dialog was about.
addEventListener('popstate', () => shown.set(null));

/** Shows a dialog from a command or a handler, with no state in the caller. */
export function showDialog(render: (close: () => void) => ReactNode): void {
  shown.set(render(() => shown.set(null)));
}

export function DialogHost(): ReactNode {
  return useStore(shown);
}

/** Asks before something that cannot be undone. What can be undone is just done, with a toast that offers Undo. */
export function confirm(question: {
  title: string;
  description: ReactNode;
  action: string;
  danger?: boolean;
  run: () => void;
}): void {
  showDialog((close) => (
    <Dialog
      title={question.title}
      description={question.description}
      onClose={close}
      submit={{
        label: question.action,
        danger: question.danger,
        run() {
          close();
          question.run();
        },
      }}
    />
  ));
}
