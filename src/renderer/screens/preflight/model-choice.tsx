import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Select } from '../../components/field.tsx';
import { Item } from '../../components/layout.tsx';
import { Picker } from '../../components/picker.tsx';
import styles from './preflight.module.css';
import type { RunForm } from './run-options.ts';
import type { PreflightReport } from './start-run.ts';

export interface RunSettingsProps {
  report: PreflightReport;
  options: RunForm;
  onOptions: (changes: RunForm) => void;
}

/** `usual` names the server that is used if none is chosen. */
export function ModelChoice({
  report: { model },
  options,
  onOptions,
  usual,
}: RunSettingsProps & { usual: string }): ReactNode {
  const { t } = useTranslation(['preflight', 'settings']);
  const [open, setOpen] = useState(false);
  const endpoints = useQuery(api.models.overview.queryOptions()).data?.endpoints ?? [];
  const input = { endpoint: model?.endpoint ?? undefined };
  const models = useQuery(api.models.list.queryOptions({ input, enabled: open })).data ?? [];
  if (!model) return null;
  return (
    <Item
      title={t('settings:endpoint.model')}
      detail={t('settings.modelHint')}
      actions={
        <>
          {(endpoints.some(({ name }) => name !== model.endpoint) || options.endpoint) && (
            <Select
              className={styles.control}
              aria-label={t('settings.server')}
              value={options.endpoint ?? ''}
              options={[
                { value: '', label: usual },
                ...endpoints.map(({ name }) => ({ value: name, label: name })),
              ]}
              onChange={(endpoint) => onOptions({ endpoint: endpoint || undefined, model: undefined })}
            />
          )}
          <Picker
            label={t('settings:endpoint.findModel')}
            open={open}
            onOpenChange={setOpen}
            options={models.map(({ id }) => ({ value: id, checked: id === model.name }))}
            createLabel={(name) => name}
            onPick={(name) => onOptions({ model: name })}
          >
            <Button className={styles.model} icon={ChevronDown}>
              <span>{model.name || t('settings:endpoint.choose')}</span>
            </Button>
          </Picker>
        </>
      }
    />
  );
}
