import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Keys } from './badge.tsx';
import styles from './overlay.module.css';

interface TooltipProps {
  content: ReactNode;
  shortcut?: string;
  children: ReactElement;
}

export function Tooltip({ content, shortcut, children }: TooltipProps): ReactNode {
  return (
    <Radix.Root>
      <Radix.Trigger
        asChild
        // Focus that returns from a menu or a dialog is no request for a hint.
        onFocus={(event) => {
          if (!event.relatedTarget || !event.target.matches(':focus-visible')) event.preventDefault();
        }}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.tooltip} sideOffset={6} collisionPadding={8}>
          {content}
          {shortcut && <Keys shortcut={shortcut} />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
