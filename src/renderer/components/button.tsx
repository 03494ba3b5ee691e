import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './button.module.css';
import { Tooltip } from './tooltip.tsx';

interface Look {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'sm' | 'md';
  icon?: LucideIcon;
}

interface ButtonProps extends Look, ComponentProps<'button'> {
  /** Shows a spinner and ignores presses, but keeps the focus. */
  busy?: boolean;
  /** For a stepper, such as Undo or zoom: a double click is two presses. */
  repeats?: boolean;
}

export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  busy,
  repeats,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[variant], styles[size], className)}
      aria-disabled={busy || undefined}
      data-repeats={repeats || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className={styles.spinner} /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<'a'>): ReactNode {
  return (
    <a className={clsx(styles.button, styles[variant], styles[size], className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button variant="ghost" aria-label={label} className={clsx(styles.square, className)} {...rest} />
    </Tooltip>
  );
}
