import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, RotateCw, type LucideIcon } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { errorData, errorText } from '../api/errors.ts';
import { Button } from './button.tsx';
import styles from './content.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  description?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, description, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emptyIcon}>
        <Icon />
      </span>
      <strong>{title}</strong>
      {description && <p>{description}</p>}
      {children && <div>{children}</div>}
    </div>
  );
}

function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.alert} role="alert">
      <EmptyState icon={CircleAlert} title={t('cannotShow')} description={errorText(error)}>
        {onRetry && (
          <Button icon={RotateCw} onClick={onRetry}>
            {t('tryAgain')}
          </Button>
        )}
      </EmptyState>
    </div>
  );
}

/** It fades in late, so that a quick answer causes no flicker. */
export function Skeleton({ rows = 4 }: { rows?: number }): ReactNode {
  const { t } = useTranslation();
  return (
    <output className={styles.skeleton} aria-label={t('loading')} data-loading>
      {Array.from({ length: rows }, (_, row) => (
        <span key={row} />
      ))}
    </output>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data, unknown>, 'data' | 'error'> & { refetch: () => unknown };
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** The loading and error states of a query, and otherwise its data. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>): ReactNode {
  // An expected failure, such as "no such chain", makes the data from before it wrong. A lost connection does not.
  if (query.data !== undefined && !errorData(query.error)) return children(query.data);
  return query.error ? (
    <ErrorState error={query.error} onRetry={() => void query.refetch()} />
  ) : (
    <Skeleton rows={rows} />
  );
}

/** Keeps a fault in one part from blanking the window. React offers this to classes only. */
export class ErrorBoundary extends Component<
  { fallback?: ReactNode; children: ReactNode },
  { error?: unknown }
> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return this.props.fallback ?? <ErrorState error={this.state.error} onRetry={() => location.reload()} />;
  }
}
