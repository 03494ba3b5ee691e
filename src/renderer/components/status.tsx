import {
  Ban,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Hourglass,
  Info,
  LoaderCircle,
  TriangleAlert,
  Unplug,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge, type Tone } from './badge.tsx';
import styles from './status.module.css';

const looks = {
  pending: [Circle, 'neutral'],
  running: [LoaderCircle, 'accent'],
  paused: [CirclePause, 'warning'],
  waiting: [Hourglass, 'warning'],
  succeeded: [CircleCheck, 'success'],
  failed: [CircleX, 'danger'],
  cancelled: [Ban, 'neutral'],
  interrupted: [Unplug, 'warning'],
  skipped: [CircleDashed, 'neutral'],
  blocker: [CircleAlert, 'danger'],
  warning: [TriangleAlert, 'warning'],
  note: [Info, 'neutral'],
} as const satisfies Record<string, [LucideIcon, Tone]>;

/** The state of a run or a step, or the severity of a finding. Each has its own shape, so colour is never the only sign. */
export type Status = keyof typeof looks;

export const toneOf = (status: Status): Tone => looks[status][1];

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { t } = useTranslation();
  const [Icon, tone] = looks[status];
  return (
    <Icon
      className={styles.icon}
      data-tone={tone}
      data-status={status}
      role="img"
      aria-label={t(`status.${status}`)}
    />
  );
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { t } = useTranslation();
  const [icon, tone] = looks[status];
  return (
    <Badge tone={tone} icon={icon}>
      {t(`status.${status}`)}
    </Badge>
  );
}

/** Without a value, it shows that work goes on for an unknown time. */
export function Progress({
  label,
  value,
  max = 1,
  tone = 'accent',
}: {
  label: string;
  value?: number;
  max?: number;
  tone?: Tone;
}): ReactNode {
  return <progress className={styles.progress} data-tone={tone} aria-label={label} value={value} max={max} />;
}

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

const calloutIcons = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export function Callout({ tone = 'neutral', title, actions, children }: CalloutProps): ReactNode {
  const Icon = calloutIcons[tone];
  return (
    <div className={styles.callout} data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className={styles.words}>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
