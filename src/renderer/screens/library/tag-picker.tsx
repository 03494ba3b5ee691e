import { useQuery } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { Picker } from '../../components/picker.tsx';
import { useFormat } from '../../lib/format.ts';
import { hasTag } from './filter.ts';

interface TagPickerProps extends Omit<ComponentProps<typeof Picker>, 'options'> {
  checked?: readonly string[];
}

/** Picks among all the tags of the library. */
export function TagPicker({ checked = [], ...picker }: TagPickerProps): ReactNode {
  const format = useFormat();
  const { data: tags = [] } = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  const options = tags.map(({ tag, count }) => ({
    value: tag,
    detail: format.number(count),
    checked: hasTag(checked, tag),
  }));
  return <Picker options={options} {...picker} />;
}
