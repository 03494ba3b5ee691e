import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './content.module.css';

interface DisclosureProps {
  title: ReactNode;
  /** Quiet words after the title, such as a count. */
  detail?: ReactNode;
  defaultOpen?: boolean;
  /** With these two, the caller decides. */
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  /** Rendered only while it is open. */
  children: ReactNode;
}

export function Disclosure({ title, detail, children, ...state }: DisclosureProps): ReactNode {
  return (
    <Collapsible.Root {...state}>
      <Collapsible.Trigger className={styles.summary}>
        <ChevronRight />
        {title} {detail && <small>{detail}</small>}
      </Collapsible.Trigger>
      <Collapsible.Content className={styles.details}>{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
