import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Field, Input, Select, Switch, TextArea } from '../../components/field.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Picker } from '../../components/picker.tsx';
import styles from './preflight.module.css';
import type { RunOptions } from './run-options.ts';
import type { Report } from './start-run.ts';

interface RunSettingsProps {
  report: Report;
  options: RunOptions;
  onOptions: (changes: RunOptions) => void;
}

interface LimitProps {
  label: string;
  hint: string;
  value: number | undefined;
  whole?: boolean;
  onChange: (value: number | undefined) => void;
}

/** A positive number or nothing. The text is its own, because "0.0" is on the way to a valid limit. */
function Limit({ label, hint, value, whole, onChange }: LimitProps): ReactNode {
  const { t } = useTranslation('preflight');
  const [text, setText] = useState(value?.toString() ?? '');
  function read(typed: string): number | undefined {
    const number = Number(typed.replace(/\s/g, '').replace(',', whole ? 'x' : '.'));
    return number > 0 && (whole ? Number.isSafeInteger(number) : Number.isFinite(number))
      ? number
      : undefined;
  }
  const shown = read(text) === value ? text : (value?.toString() ?? '');
  return (
    <Field
      inline
      label={label}
      hint={hint}
      error={
        shown.trim() !== '' && value === undefined && t(whole ? 'settings.notWhole' : 'settings.notNumber')
      }
    >
      <Input
        className={styles.control}
        inputMode="decimal"
        placeholder={t('settings.noLimit')}
        value={shown}
        onChange={({ target }) => {
          setText(target.value);
          onChange(read(target.value));
        }}
      />
    </Field>
  );
}

function ModelChoice({ report: { model }, options, onOptions }: RunSettingsProps): ReactNode {
  const { t } = useTranslation(['preflight', 'settings']);
  const [open, setOpen] = useState(false);
  const endpoints = useQuery(api.models.overview.queryOptions()).data?.endpoints ?? [];
  const models =
    useQuery(api.models.list.queryOptions({ input: { endpoint: options.endpoint }, enabled: open })).data ??
    [];
  if (!model) return null;
  return (
    <Item
      title={t('settings:endpoint.model')}
      actions={
        <>
          {(endpoints.some(({ name }) => name !== model.endpoint) || options.endpoint) && (
            <Select
              className={styles.control}
              aria-label={t('settings.server')}
              value={options.endpoint ?? ''}
              options={[
                { value: '', label: t('settings.defaultServer') },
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

export function RunSettings(props: RunSettingsProps): ReactNode {
  const { t } = useTranslation('preflight');
  const { report, options, onOptions } = props;
  const { budget, language, systemPrompt, failFast, eager } = options;
  return (
    <Section title={t('settings.title')}>
      {report.estimate.calls.most > 0 && (
        <Card>
          <ModelChoice {...props} />
          <Limit
            whole
            label={t('settings.maxTokens')}
            hint={t('settings.budgetHint')}
            value={budget?.maxTokens}
            onChange={(maxTokens) => onOptions({ budget: { ...budget, maxTokens } })}
          />
          <Limit
            label={t('settings.maxCost')}
            hint={t('settings.costHint')}
            value={budget?.maxCost}
            onChange={(maxCost) => onOptions({ budget: { ...budget, maxCost } })}
          />
        </Card>
      )}
      <Disclosure
        title={t('settings.more')}
        defaultOpen={[language, systemPrompt, failFast, eager].some((option) => option !== undefined)}
      >
        <Card>
          <Field inline label={t('settings.language')} hint={t('settings.languageHint')}>
            <Select
              className={styles.control}
              value={language ?? report.language}
              options={[
                { value: 'en', label: 'English' },
                { value: 'ru', label: 'Русский' },
              ]}
              onChange={(chosen) => onOptions({ language: chosen })}
            />
          </Field>
          <Field inline label={t('settings.keepGoing')} hint={t('settings.keepGoingHint')}>
            <Switch
              checked={!(failFast ?? report.fail_fast)}
              onChange={(keepGoing) => onOptions({ failFast: !keepGoing })}
            />
          </Field>
          <Field inline label={t('settings.eager')} hint={t('settings.eagerHint')}>
            <Switch checked={eager ?? false} onChange={(checked) => onOptions({ eager: checked })} />
          </Field>
          <Field label={t('settings.systemPrompt')}>
            <TextArea
              value={systemPrompt ?? report.system_prompt}
              onChange={({ target }) => onOptions({ systemPrompt: target.value })}
            />
          </Field>
        </Card>
      </Disclosure>
    </Section>
  );
}
