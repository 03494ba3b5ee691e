import { Cpu, FileText, ListTree, Settings2, TextCursorInput, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isJsonObject, own, type Json } from '../../../main/chain/json.ts';
import type { Outputs } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Item, Muted, Properties, Property } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { mask } from '../../components/steps/settings-of.ts';
import { useWording } from '../../components/steps/wording.ts';
import { WordDiff } from '../../components/word-diff.tsx';
import { runs as texts } from '../../locales/runs.en.ts';
import { structureIn } from '../run/step/readable.tsx';

type Difference = Outputs['runs']['compare']['inputs'][number];

const icons = {
  task: TextCursorInput,
  file: FileText,
  step: ListTree,
  chain: Workflow,
  model: Cpu,
  setting: Settings2,
};

const isNamedSetting = (name: string): name is keyof typeof texts.setting =>
  Object.hasOwn(texts.setting, name);

interface Change {
  path: string[];
  before: string;
  after: string;
}

const textOf = (value: Json | undefined): string =>
  typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '');

function partsOf(value: Json | undefined): Record<string, Json> | undefined {
  if (isJsonObject(value)) return value;
  if (Array.isArray(value)) return Object.fromEntries(value.map((item, index) => [index + 1, item]));
  return value === undefined || value === null ? {} : undefined;
}

/** The innermost values that differ. */
function changesIn(before: Json | undefined, after: Json | undefined, path: string[] = []): Change[] {
  const [left, right] = [partsOf(before), partsOf(after)];
  if (!left || !right)
    return before === after ? [] : [{ path, before: textOf(before), after: textOf(after) }];
  return [...new Set([...Object.keys(left), ...Object.keys(right)])].flatMap((key) =>
    changesIn(own(left, key), own(right, key), [...path, key]),
  );
}

/** A number or a name reads as one value, which a diff would cut into pieces. */
function ValueChange({ before, after }: Omit<Change, 'path'>): ReactNode {
  if (![before, after].every((text) => /^\S{1,80}$/.test(text)))
    return <WordDiff before={before} after={after} />;
  return (
    <span>
      <Muted>{before}</Muted> → {after}
    </span>
  );
}

/** A word diff of two texts, or of each field that differs if they are JSON. */
export function TextChanges({
  before,
  after,
  ofSettings,
}: {
  before: string;
  after: string;
  ofSettings?: boolean;
}): ReactNode {
  const nameOf = useWording().label;
  const [left, right] = [before, after].map((text) => (text ? structureIn(text) : null));
  const changes = left === undefined || right === undefined ? [] : changesIn(left, right);
  if (changes.length === 0) return <ValueChange before={before} after={after} />;
  return (
    <Paged items={changes} frame={(rows) => <Properties>{rows}</Properties>}>
      {({ path, ...sides }, index) => {
        const names = ofSettings
          ? path.filter((key) => key !== 'step_config').map((key) => nameOf(key))
          : path;
        const isSecret = ofSettings && path.some((key) => key === 'headers' || key === 'env');
        return (
          <Property key={index} name={names.join(' › ')}>
            {isSecret ? mask : <ValueChange {...sides} />}
          </Property>
        );
      }}
    </Paged>
  );
}

/** One thing that the two runs were given differently. */
export function DifferenceRow({
  difference: { kind, name, before, after },
}: {
  difference: Difference;
}): ReactNode {
  const { t } = useTranslation('runs');
  const nameOf = useWording().label;
  const Icon = icons[kind];
  const settingName = isNamedSetting(name) ? t(`setting.${name}`) : nameOf(name);
  const titles = {
    task: t('inputs.task'),
    file: name,
    step: t('step.numbered', { step: name }),
    chain: settingName,
    model: settingName,
    setting: settingName,
  };
  const sides = { before: before ?? '', after: after ?? '' };
  return (
    <Item
      icon={<Icon />}
      title={
        <>
          {titles[kind]}
          {before === null && <Badge tone="success">{t('comparison.onlySecond')}</Badge>}
          {after === null && <Badge tone="danger">{t('comparison.onlyFirst')}</Badge>}
        </>
      }
      detail={before === after && t('comparison.sameText')}
    >
      {before !== after &&
        (kind === 'task' || kind === 'file' ? (
          <WordDiff {...sides} />
        ) : (
          <TextChanges ofSettings {...sides} />
        ))}
    </Item>
  );
}
