import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { asksPerson } from '../../../../main/log/call-kinds.ts';
import { isInterim } from '../../../../main/log/reading.ts';
import type { Effect } from '../../../../main/log/run-view.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Muted, Stack } from '../../../components/layout.tsx';
import { Markdown } from '../../../components/markdown/markdown.tsx';
import { Paged } from '../../../components/paged.tsx';
import { useFormat } from '../../../lib/format.ts';
import { purposeOf, reasoningOf, replyOf } from './props.ts';
import { useCallNames } from './purposes.ts';
import { PartsGoingBy } from './reading.tsx';
import styles from './step.module.css';

export function Reasoning({ text }: { text: string }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  if (!text) return null;
  return (
    <Disclosure
      title={t('step.reasoning')}
      detail={t('step.characters', { size: format.compact(text.length) })}
    >
      <div className={styles.aside}>
        <Markdown compact text={text} />
      </div>
    </Disclosure>
  );
}

function Stream({ effect }: { effect: Effect }): ReactNode {
  const { t } = useTranslation('runs');
  const nameOf = useCallNames();
  const [text, reasoning] = [replyOf(effect), reasoningOf(effect)];
  const isModel = effect.call.kind === 'model';
  return (
    <Stack gap={1}>
      {purposeOf(effect)?.code !== 'answer' && <Muted>{nameOf(effect)}</Muted>}
      <Reasoning text={reasoning} />
      {text && (
        <div className={styles.stream} tabIndex={0}>
          <Markdown text={text} />
        </div>
      )}
      {!text && isModel && (
        <span className={styles.waiting}>{t(reasoning ? 'step.thinking' : 'step.waiting')}</span>
      )}
    </Stack>
  );
}

/** The calls that are under way, with what has arrived of each reply. */
export function Streams({ effects }: { effects: readonly Effect[] }): ReactNode {
  const open = effects.filter((effect) => !effect.end && !asksPerson(effect.call) && !isInterim(effect));
  return (
    <>
      <PartsGoingBy effects={effects} />
      <Paged items={open}>{(effect) => <Stream key={effect.id} effect={effect} />}</Paged>
    </>
  );
}
