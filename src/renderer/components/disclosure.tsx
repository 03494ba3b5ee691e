import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './content.module.css';

interface DisclosureProps {
  title: ReactNode;
  /** Quiet words after the title, such as a count. */
  detail?: ReactNode;
  defaultOpen?: boolean;
  /** Rendered only while it is open. */
  children: ReactNode;
}

export function Disclosure({ title, detail, defaultOpen, children }: DisclosureProps): ReactNode {
  return (
    <Collapsible.Root defaultOpen={defaultOpen}>
      <Collapsible.Trigger className={styles.summary}>
        <ChevronRight />
        {title} {detail && <small>{detail}</small>}
      </Collapsible.Trigger>
      <Collapsible.Content className={styles.details}>{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
