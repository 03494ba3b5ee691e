import { useStore } from '@nanostores/react';
import { KeyRound } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { connection } from '../api/transport.ts';
import { Button } from '../components/button.tsx';
import { DialogHost } from '../components/dialog.tsx';
import { EmptyState } from '../components/states.tsx';
import { Callout } from '../components/status.tsx';
import { ToastHost } from '../components/toast.tsx';
import { useRoute } from '../lib/route.ts';
import { RunWatcher } from '../screens/runs/run-watcher.tsx';
import { ScanProgress } from '../screens/scans/scan-progress.tsx';
import { AppCommands } from './app-commands.tsx';
import { DropZone } from './drop-zone.tsx';
import { useAppliedPreferences } from './preferences.ts';
import { CurrentScreen } from './screens.tsx';
import styles from './shell.module.css';
import { Rail, Sidebar } from './sidebar.tsx';

export function Shell(): ReactNode {
  const { t } = useTranslation();
  const state = useStore(connection);
  const main = useRef<HTMLElement>(null);
  const hasPreferences = useAppliedPreferences();

  // The control that led to a new screen is often gone with the old one, and the focus with it.
  const { screen } = useRoute();
  useEffect(() => {
    if (screen && document.activeElement === document.body) main.current?.focus();
  }, [screen]);

  if (state === 'refused') {
    return (
      <main className={styles.alone}>
        <EmptyState
          icon={KeyRound}
          title={t('connection.refused')}
          description={t('connection.refusedAdvice')}
        />
      </main>
    );
  }
  if (!hasPreferences) return null;
  return (
    <div className={styles.shell}>
      <Button className={styles.skip} onClick={() => main.current?.focus()}>
        {t('nav.skip')}
      </Button>
      <div className={styles.docked}>
        <Sidebar />
      </div>
      <Rail />
      <main ref={main} className={styles.main} tabIndex={-1}>
        {state === 'lost' && (
          <div className={styles.banner}>
            <Callout tone="danger" title={t('connection.lost')}>
              {t('connection.lostAdvice')}
            </Callout>
          </div>
        )}
        <ScanProgress className={styles.banner} />
        <CurrentScreen />
      </main>
      <AppCommands />
      <RunWatcher />
      <DropZone />
      <DialogHost />
      <ToastHost />
    </div>
  );
}
