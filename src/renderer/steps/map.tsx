import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { configOf } from '../../main/chain/editing/steps.ts';
import { textOrJson } from '../../main/chain/json-text.ts';
import { own, type Json } from '../../main/chain/json.ts';
import type { Execution } from '../../main/log/run-view.ts';
import { withEllipsis } from '../../main/text/ellipsis.ts';
import { Field, Switch } from '../components/field.tsx';
import { Card, Item, Muted, Stack } from '../components/layout.tsx';
import { Paged } from '../components/paged.tsx';
import { StatusIcon } from '../components/status.tsx';
import { asText, fieldsOf, type PassProps } from '../screens/run/step/props.ts';
import { ReadableValue } from '../screens/run/step/readable.tsx';

const longestTitle = 80;

const titleOf = (item: Json): string => withEllipsis(textOrJson(item), longestTitle);

/** The result does not repeat the items, but each call has its own, under its place as a label. */
function titlesByPlace({ effects }: Execution, parameter: string): Map<string | undefined, string> {
  return new Map(
    effects.flatMap(({ call }) =>
      call.kind === 'model' ? [] : [[call.label, titleOf(own(call.request, parameter) ?? '')]],
    ),
  );
}

export function MapResult({ execution, step }: PassProps): ReactNode {
  const { t } = useTranslation('flow');
  const [onlyFailed, setOnlyFailed] = useState(false);
  const { items } = fieldsOf(execution);
  const parameter = asText(configOf(step).item_parameter) || 'item';
  const titles = useMemo(() => items && titlesByPlace(execution, parameter), [items, execution, parameter]);
  if (!titles || !Array.isArray(items)) {
    const done = execution.effects.filter(({ end }) => end && !end.error).length;
    return <Muted>{t('map.soFar', { done })}</Muted>;
  }
  if (items.length === 0) return <p>{t('map.empty')}</p>;
  const all = items.map((item, index) => ({ index, end: objectOrEmpty(item) }));
  const failed = all.filter(({ end }) => !end.success);
  return (
    <Stack>
      <Muted>{t('map.progress', { done: all.length - failed.length, total: all.length })}</Muted>
      {failed.length > 0 && failed.length < all.length && (
        <Field inline label={t('map.onlyFailed')}>
          <Switch checked={onlyFailed} onChange={setOnlyFailed} />
        </Field>
      )}
      <Card>
        <Paged items={onlyFailed ? failed : all}>
          {({ index, end }) => (
            <Item
              key={index}
              icon={<StatusIcon status={end.success ? 'succeeded' : 'failed'} />}
              title={titles.get(String(index)) || t('map.item', { number: index + 1 })}
              detail={asText(end.error_message)}
            >
              {end.success && <ReadableValue value={end.output ?? null} />}
            </Item>
          )}
        </Paged>
      </Card>
    </Stack>
  );
}
