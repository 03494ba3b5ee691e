import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Picker } from '../../components/picker.tsx';

/** Picks among all the chains of the library, by its own search. */
export function ChainPicker({
  chosen,
  onPick,
  children,
}: {
  chosen?: string;
  onPick: (id: string) => void;
  children: ReactElement;
}): ReactNode {
  const { t } = useTranslation('runs');
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState('');
  const { data } = useQuery(
    api.chains.list.queryOptions({ input: { search }, enabled: open, placeholderData: keepPreviousData }),
  );
  return (
    <Picker
      label={t('filter.findChain')}
      options={data?.chains.map(({ id, name }) => ({ value: id, label: name, checked: id === chosen })) ?? []}
      open={open}
      onOpenChange={(isOpen) => {
        setOpen(isOpen);
        setSearch('');
      }}
      onSearch={setSearch}
      onPick={onPick}
    >
      {children}
    </Picker>
  );
}
