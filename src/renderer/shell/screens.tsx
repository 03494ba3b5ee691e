import { Compass } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LinkButton } from '../components/button.tsx';
import { EmptyState, ErrorBoundary, Skeleton } from '../components/states.tsx';
import { paths, useRoute, type ScreenRoute } from '../lib/route.ts';
import { LibraryScreen } from '../screens/library/library-screen.tsx';

const Preflight = lazy(async () => ({
  default: (await import('../screens/preflight/preflight-screen.tsx')).PreflightScreen,
}));
const Run = lazy(async () => ({ default: (await import('../screens/run/run-screen.tsx')).RunScreen }));
const Runs = lazy(async () => ({ default: (await import('../screens/runs/runs-screen.tsx')).RunsScreen }));
const Compare = lazy(async () => ({
  default: (await import('../screens/compare/compare-screen.tsx')).CompareScreen,
}));
const Batches = lazy(async () => ({
  default: (await import('../screens/batches/batches-screen.tsx')).BatchesScreen,
}));
const Editor = lazy(async () => ({
  default: (await import('../screens/editor/editor-screen.tsx')).EditorScreen,
}));
const Draft = lazy(async () => ({
  default: (await import('../screens/draft/draft-screen.tsx')).DraftScreen,
}));
const Settings = lazy(async () => ({
  default: (await import('../screens/settings/settings-screen.tsx')).SettingsScreen,
}));
const Bin = lazy(async () => ({ default: (await import('../screens/bin/bin-screen.tsx')).BinScreen }));
const Welcome = lazy(async () => ({
  default: (await import('../screens/welcome/welcome-screen.tsx')).WelcomeScreen,
}));

function screenFor({ screen, ids: [id, otherId] }: ScreenRoute): ReactNode {
  switch (screen) {
    case 'library':
      return <LibraryScreen />;
    case 'preflight':
      return id && <Preflight chainId={id} />;
    case 'run':
      return id && <Run runId={id} />;
    case 'runs':
      return <Runs />;
    case 'compare':
      return id && otherId && <Compare leftId={id} rightId={otherId} />;
    case 'batches':
      return <Batches batchId={id} />;
    case 'editor':
      return <Editor chainId={id} />;
    case 'draft':
      return <Draft />;
    case 'settings':
      return <Settings />;
    case 'bin':
      return <Bin />;
    case 'welcome':
      return <Welcome />;
    default:
      return null;
  }
}

/** A screen starts afresh when the path changes, and keeps its state when only the query does. The editor decides for itself. */
export function CurrentScreen(): ReactNode {
  const { t } = useTranslation();
  const route = useRoute();
  return (
    <ErrorBoundary key={[route.screen, ...(route.screen === 'editor' ? [] : route.ids)].join('/')}>
      <Suspense fallback={<Skeleton />}>
        {screenFor(route) || (
          <EmptyState icon={Compass} title={t('nav.notFound')}>
            <LinkButton href={paths.library()}>{t('nav.library')}</LinkButton>
          </EmptyState>
        )}
      </Suspense>
    </ErrorBoundary>
  );
}
