import { clsx } from 'clsx';
import { ArrowLeft, ChevronRight } from 'lucide-react';
import { useEffect, useId, type ComponentProps, type ReactNode } from 'react';
import styles from './layout.module.css';

export function useWindowTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} – Reprise`;
  }, [title]);
}

interface PageProps extends ComponentProps<'div'> {
  title: string;
  /** The place above this one, shown before the title. */
  parent?: { label: string; href: string };
  /** In place of `parent` where the bar is crowded: an arrow that leads there. */
  back?: { label: string; href: string };
  /** Beside the title. */
  badge?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen: its bar, then its children as a column that fills the height. */
export function Page({ title, parent, back, badge, actions, children, ...rest }: PageProps): ReactNode {
  useWindowTitle(title);
  return (
    <div className={styles.page} {...rest}>
      <Toolbar>
        <div className={styles.trail}>
          {back && (
            <a className={styles.back} href={back.href} aria-label={back.label} title={back.label}>
              <ArrowLeft />
            </a>
          )}
          {parent && <a href={parent.href}>{parent.label}</a>}
          {parent && <ChevronRight />}
          <h1>{title}</h1>
          {badge}
        </div>
        {actions}
      </Toolbar>
      {children}
    </div>
  );
}

export function Toolbar({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(styles.toolbar, className)} {...rest} />;
}

/** The part of a page that scrolls. Its children are spaced as sections, in a column of readable width. */
export function PageBody({ wide, children }: { wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={styles.scroll} tabIndex={0}>
      <div className={styles.column} data-wide={wide}>
        {children}
      </div>
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className={styles.section} aria-labelledby={id}>
      <div className={styles.sectionHead}>
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

/** A bordered box whose children are padded rows with lines between them. */
export function Card({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(styles.card, className)} {...rest} />;
}

interface ItemProps {
  icon?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A row of a card: what it is on the left, and what can be done about it on the right. */
export function Item({ icon, title, detail, actions, children }: ItemProps): ReactNode {
  return (
    <div className={styles.item}>
      {icon && <span className={styles.itemIcon}>{icon}</span>}
      <div className={styles.itemContent}>
        <div className={styles.itemWords}>
          <div className={styles.itemTitle}>{title}</div>
          {detail && <div className={styles.itemDetail}>{detail}</div>}
        </div>
        {actions && <Row>{actions}</Row>}
        {children && <div className={styles.itemMore}>{children}</div>}
      </div>
    </div>
  );
}

type Spaced = ComponentProps<'div'> & { gap?: 1 | 2 | 3 | 4 | 5 };

export function Row({ gap = 2, className, ...rest }: Spaced): ReactNode {
  return <div className={clsx(styles.row, className)} style={{ gap: `var(--space-${gap})` }} {...rest} />;
}

export function Stack({ gap = 3, className, ...rest }: Spaced): ReactNode {
  return <div className={clsx(styles.stack, className)} style={{ gap: `var(--space-${gap})` }} {...rest} />;
}

/** Names on the left and values on the right. Its children are `Property`. */
export function Properties({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.properties}>
      <dl>{children}</dl>
    </div>
  );
}

export function Property({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Muted({ className, ...rest }: ComponentProps<'span'>): ReactNode {
  return <span className={clsx(styles.muted, className)} {...rest} />;
}
