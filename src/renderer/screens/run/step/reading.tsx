// What a run reads of its files: the parts as they go by, what a step read, and whether an answer saw everything.
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileRead } from '../../../../main/log/events.ts';
import {
  isInterim,
  mergeByName,
  partlyRead,
  partsDone,
  readingOfEffect,
  readingsOf,
} from '../../../../main/log/reading.ts';
import type { Effect, RunView } from '../../../../main/log/run-view.ts';
import { writePageList } from '../../../../main/reading/pages.ts';
import { Card, Item, Muted, Section, Stack } from '../../../components/layout.tsx';
import { Callout, Progress } from '../../../components/status.tsx';
import { showPageList } from '../../../lib/page-list.ts';

const listOf = (pages: readonly number[]): string => showPageList(writePageList(pages));

/** Gives the files and pages of some parts, or nothing for any other request. */
export function usePartPlace(): (...effects: Effect[]) => string {
  const { t } = useTranslation('reading');
  return (...effects) => {
    const parts = effects.map(readingOfEffect).flatMap((reading) => (reading?.part ? reading.files : []));
    return mergeByName(parts)
      .map(({ name, pages }) =>
        pages.length > 0
          ? t(pages.length > 1 ? 'read.place' : 'read.page', { name, list: listOf(pages) })
          : name,
      )
      .join('; ');
  };
}

function FilesRead({ files }: { files: readonly FileRead[] }): ReactNode {
  const { t } = useTranslation('reading');
  function lineOf({ name, pages, of }: FileRead): string {
    if (of === 0) return name;
    if (pages.length === 0) return t('read.none', { name });
    if (pages.length === of && of > 1) return t('read.all', { name, of });
    return t(pages.length === 1 ? 'read.one' : 'read.some', { name, list: listOf(pages), of });
  }
  return files.map((file) => <div key={file.name}>{lineOf(file)}</div>);
}

export function PartsGoingBy({ effects }: { effects: readonly Effect[] }): ReactNode {
  const { t } = useTranslation('reading');
  const placeOf = usePartPlace();
  const progress = partsDone(effects);
  if (!progress) return null;
  const open = effects.filter((effect) => !effect.end && isInterim(effect));
  const label = t('live.parts', progress);
  return (
    <Stack gap={1}>
      <span>{label}</span>
      <Progress label={label} value={progress.done} max={progress.of} />
      <Muted>{progress.done === progress.of ? t('live.joining') : placeOf(...open)}</Muted>
    </Stack>
  );
}

export function WhatWasRead({ effects }: { effects: readonly Effect[] }): ReactNode {
  const { t } = useTranslation('reading');
  const readings = readingsOf(effects);
  if (readings.length === 0) return null;
  return (
    <Section title={t('read.title')}>
      <Card>
        {readings.map(({ way, files }) => (
          <Item key={way} title={t(`read.${way}`)} detail={<FilesRead files={files} />} />
        ))}
      </Card>
    </Section>
  );
}

/** Goes with the answer of a run in which a step saw only passages or some pages. */
export function PagesRead({ view }: { view: Pick<RunView, 'effects'> }): ReactNode {
  const { t } = useTranslation('reading');
  const { byPassages, files } = partlyRead(view);
  if (files.length === 0) return null;
  return (
    <Callout title={t(byPassages ? 'partial.passages' : 'partial.pages')}>
      {byPassages && <div>{t('partial.passagesHint')}</div>}
      <FilesRead files={files} />
    </Callout>
  );
}
