import { skipToken, useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useId, useMemo, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../main/chain/care.ts';
import type { Forms } from '../../../main/chain/editing/form.ts';
import { valueAt } from '../../../main/chain/editing/paths.ts';
import { findStep, stepsOf } from '../../../main/chain/editing/steps.ts';
import { api } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { canDraw } from '../../components/graph/step-graph.tsx';
import { Page } from '../../components/layout.tsx';
import { Loaded, Skeleton } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { useForms } from '../../components/steps/use-forms.ts';
import { paths, useQueryChoice, useRoute } from '../../lib/route.ts';
import { chordOf } from '../../lib/shortcuts.ts';
import { EditorContext, useEditor } from './context.ts';
import { EditorBar } from './editor-bar.tsx';
import styles from './editor.module.css';
import { ChainForm } from './form/chain-form.tsx';
import { StepForm } from './form/step-form.tsx';
import { GraphPane } from './graph-pane.tsx';
import { openingAt } from './opening.ts';
import { Outline } from './outline.tsx';
import { placeIn, placesAlong } from './place.ts';
import { problemsWithin, useReview, worstOf } from './problems.ts';
import { useSession, type SavedChain } from './session.ts';
import { useStepActions } from './step-actions.ts';
import { WaitingWork } from './waiting-work.tsx';
import { readWork, type KeptWork } from './work.ts';

const JsonView = lazy(async () => ({ default: (await import('./json-view.tsx')).JsonView }));

function Panes(): ReactNode {
  const { session, chain, scope, step, problems } = useEditor();
  const { remove } = useStepActions();
  const states = useMemo(() => {
    const inSteps = Map.groupBy(
      problemsWithin(problems, [...scope, 'steps']),
      ({ path }) => path[scope.length + 1],
    );
    return new Map(
      stepsOf(chain).flatMap(({ number, position }) => {
        const worst = worstOf(inSteps.get(position) ?? []);
        return worst ? [[number, worst] as const] : [];
      }),
    );
  }, [chain, scope, problems]);

  const hasGraph = canDraw(stepsOf(chain));

  /** A field's own undo would know nothing of the edits around it. */
  function undoInFields(event: KeyboardEvent): void {
    const travel = { 'mod+z': session.undo, 'mod+shift+z': session.redo, 'mod+y': session.redo }[
      chordOf(event.nativeEvent)
    ];
    // The events of popovers come here too, through their portals.
    if (!travel || !event.currentTarget.contains(document.activeElement)) return;
    event.preventDefault();
    travel();
  }

  function deleteOutsideForm(event: KeyboardEvent): void {
    const { target, nativeEvent, repeat } = event;
    const isOnSteps = target instanceof Element && target.closest(`[role=grid], .${styles.graph}`);
    if (step && isOnSteps && !repeat && chordOf(nativeEvent) === 'delete') remove(step);
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keys come up from the list and the graph
    <div
      onKeyDown={deleteOutsideForm}
      className={hasGraph ? styles.panes : styles.panesWithoutGraph}
      onKeyDownCapture={undoInFields}
    >
      <Outline states={states} />
      <div key={[...scope, step?.position].join('/')} className={styles.form}>
        {step ? <StepForm step={step} /> : <ChainForm />}
      </div>
      {hasGraph && <GraphPane states={states} />}
    </div>
  );
}

function OutdatedNotice({ saved, onDiscard }: { saved: SavedChain; onDiscard: () => void }): ReactNode {
  const { t } = useTranslation('editor');
  return (
    <div className={styles.notice}>
      <Callout
        tone="warning"
        actions={
          <>
            <LinkButton size="sm" href={paths.chain(saved.id, { tab: 'versions' })}>
              {t('versions.heading')}
            </LinkButton>
            <Button size="sm" onClick={onDiscard}>
              {t('discard')}
            </Button>
          </>
        }
      >
        {t('outdated', { number: saved.version.number })}
      </Callout>
    </div>
  );
}

interface WorkbenchProps {
  opening: number;
  forms: Forms;
  saved: SavedChain | undefined;
  kept: KeptWork | null;
}

function Workbench({ opening, forms, saved, kept }: WorkbenchProps): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const session = useSession(opening, saved, kept, forms);
  const { problems, isCurrent } = useReview(session);
  const [chosenView, setView] = useQueryChoice('view', ['form', 'json']);
  const isReadable = session.work.content.parsed !== null;
  const view = isReadable ? chosenView : 'json';
  const place = placeIn(useRoute().query);
  // The address may name a nested chain that an edit has taken away.
  const scope = placesAlong(session.document, place.scope).at(-1)?.scope ?? [];
  const chain = objectOrEmpty(valueAt(session.document, scope));
  const step = findStep(chain, place.step);

  return (
    <EditorContext value={{ session, forms, problems, chain, scope, step }}>
      <Page
        title={session.details.name || (saved?.name ?? t('common:create.new'))}
        back={saved && { label: t('backToChain'), href: paths.chain(saved.id) }}
        badge={
          session.isChanged ? (
            <Badge tone="accent">{t('unsaved')}</Badge>
          ) : (
            saved && <Badge>{t('versions.number', { number: saved.version.number })}</Badge>
          )
        }
        actions={<EditorBar view={view} onView={setView} isChecked={isCurrent} />}
      >
        {saved && session.isOutdated && <OutdatedNotice saved={saved} onDiscard={session.discard} />}
        {(saved || !session.isChanged) && (
          <WaitingWork className={styles.waiting} chainId={saved?.id} except={session.workIds} />
        )}
        {view === 'form' ? (
          <Panes />
        ) : (
          <Suspense fallback={<Skeleton />}>
            <JsonView />
          </Suspense>
        )}
      </Page>
    </EditorContext>
  );
}

function Opened({
  opening,
  chainId,
  workId,
}: {
  opening: number;
  chainId?: string;
  workId: string | null;
}): ReactNode {
  const forms = useForms();
  const saved = useQuery(
    api.chains.get.queryOptions({ input: chainId === undefined ? skipToken : { id: chainId } }),
  );
  const kept = useQuery({
    queryKey: [useId()],
    queryFn: () => readWork(chainId ?? null, workId),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Loaded query={chainId === undefined ? { ...saved, data: null } : saved}>
      {(chain) => (
        <Loaded query={forms}>
          {(known) => (
            <Loaded query={kept}>
              {(work) => <Workbench opening={opening} forms={known} saved={chain ?? undefined} kept={work} />}
            </Loaded>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

export function EditorScreen({ chainId }: { chainId?: string }): ReactNode {
  const workId = useRoute().query.get('work');
  const opening = openingAt(chainId, workId);
  return <Opened key={opening} opening={opening} chainId={chainId} workId={workId} />;
}
