import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { RunNews } from '../../../main/app/live/jobs.ts';
import { client } from '../../api/client.ts';
import { connection } from '../../api/transport.ts';
import { Badge } from '../../components/badge.tsx';
import { toast } from '../../components/toast.tsx';
import { notify } from '../../lib/notify.ts';
import { navigate, paths } from '../../lib/route.ts';
import { i18n } from '../../locales/i18n.ts';
import { plainPreview } from './preview.ts';

const liveCount = atom(0);
const batchTimers = new Map<string, ReturnType<typeof setTimeout>>();
const batchQuietMs = 1000;

function tell(
  message: string,
  { href, body, failed }: { href: string; body?: string; failed?: boolean },
): void {
  notify(message, { href, body });
  if (!location.hash.startsWith(href))
    toast(message, { failed, action: { label: i18n.t('open'), run: () => navigate(href) } });
}

async function tellIfEnded(batchId: string): Promise<void> {
  batchTimers.delete(batchId);
  const { status, chainName: name, counts, pause, kind, chainId } = await client.batches.get({ id: batchId });
  if (status === 'running') return;
  if (kind === 'test') {
    const score = await client.examples.score({ test: batchId });
    return tell(i18n.t('examples:test.news', { name, ...score }), {
      href: paths.chain(chainId, { tab: 'examples' }),
      failed: score.passed < score.total,
    });
  }
  tell(i18n.t(pause ? 'runs:batch.pausedNews' : 'runs:news.batch', { name, ...counts }), {
    href: paths.batches(batchId),
    failed: pause !== null || (status === 'failed' && counts.succeeded === 0),
  });
}

function report(news: RunNews): void {
  const { id, chainName: name, status, answerPreview } = news.run;
  const href = paths.run(id);
  if (news.type === 'question')
    return tell(i18n.t('runs:news.question', { name }), { href, body: news.question.prompt });
  if (news.type === 'started' || news.isTrial) return;

  const { batchId } = news;
  if (batchId) {
    // A batch is told of once, when its runs have stopped ending. One that was deleted meanwhile needs no word.
    clearTimeout(batchTimers.get(batchId));
    batchTimers.set(
      batchId,
      setTimeout(() => void tellIfEnded(batchId).catch(() => undefined), batchQuietMs),
    );
  } else if (status === 'succeeded')
    tell(i18n.t('runs:news.succeeded', { name }), { href, body: plainPreview(answerPreview) });
  else if (status === 'failed') tell(i18n.t('runs:news.failed', { name }), { href, failed: true });
}

async function followFeed(signal: AbortSignal): Promise<void> {
  for await (const { live, news } of await client.runs.feed(undefined, { signal })) {
    liveCount.set(live);
    if (news) report(news);
  }
}

/** Mounted once, on every screen: tells the user when a run ends or asks a question. */
export function RunWatcher(): ReactNode {
  const isConnected = useStore(connection) === 'open';
  useEffect(() => {
    if (!isConnected) return undefined;
    const stopper = new AbortController();
    // It ends only with the connection, which the window reports by itself.
    followFeed(stopper.signal).catch(() => liveCount.set(0));
    return () => stopper.abort();
  }, [isConnected]);
  return null;
}

/** Beside "Runs" in the sidebar: how many are going on. */
export function LiveRunsBadge(): ReactNode {
  const { t } = useTranslation('runs');
  const count = useStore(liveCount);
  if (count === 0) return null;
  return (
    <Badge tone="accent">
      <span aria-hidden>{count}</span>
      <span className="visually-hidden">{t('news.live', { count })}</span>
    </Badge>
  );
}
