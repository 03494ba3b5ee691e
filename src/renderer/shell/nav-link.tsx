import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFormat } from '../lib/format.ts';
import styles from './shell.module.css';

interface NavLinkProps extends ComponentProps<'a'> {
  icon: LucideIcon;
  label: string;
  current: boolean;
  count?: number;
}

export function NavLink({ icon: Icon, label, current, count, children, ...rest }: NavLinkProps): ReactNode {
  const format = useFormat();
  return (
    <a className={styles.link} aria-current={current ? 'page' : undefined} {...rest}>
      <Icon />
      <span>{label}</span> {count ? <small>{format.number(count)}</small> : null}
      {children}
    </a>
  );
}
