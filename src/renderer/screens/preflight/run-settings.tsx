import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { BudgetFields } from '../../components/budget-fields.tsx';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Field, Select, Switch, TextArea } from '../../components/field.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { NumberField } from '../../components/number-field.tsx';
import { useFormat } from '../../lib/format.ts';
import { EffortField } from '../models/effort-field.tsx';
import { ModelChoice, type RunSettingsProps } from './model-choice.tsx';
import styles from './preflight.module.css';

/** The models that stand in for those that the chain names. Once one is chosen its finding is gone, so it is undone here. */
function StandIns({ chainId, endpoint }: { chainId: string; endpoint: string | undefined }): ReactNode {
  const { t } = useTranslation('preflight');
  const mappings = useQuery(api.models.mappings.queryOptions({ input: { chainId, endpoint } })).data ?? [];
  return mappings.map(({ from, to }) => (
    <Item
      key={from}
      title={t('settings.standIn', { from, to })}
      detail={t('settings.standInHint')}
      actions={
        <Button
          size="sm"
          onClick={() => perform(() => client.models.map({ chainId, endpoint, from, to: null }))}
        >
          {t('fix.unmap')}
        </Button>
      }
    />
  ));
}

export function RunSettings(props: RunSettingsProps): ReactNode {
  const { t } = useTranslation('preflight');
  const format = useFormat();
  const { report, options, onOptions } = props;
  const { budget, language, systemPrompt, temperature, maxTokens, reasoningEffort, failFast, eager } =
    options;
  return (
    <Section title={t('settings.title')}>
      {report.estimate.calls.most > 0 && (
        <Card>
          <ModelChoice {...props} usual={t('settings.defaultServer')} />
          {report.chain.id && report.model && (
            <StandIns chainId={report.chain.id} endpoint={report.model.endpoint ?? undefined} />
          )}
          <BudgetFields
            budget={budget ?? {}}
            hints={{ maxTokens: t('settings.budgetHint'), maxCost: t('settings.costHint') }}
            onChange={(changed) => onOptions({ budget: changed })}
          />
        </Card>
      )}
      <Disclosure
        title={t('settings.more')}
        defaultOpen={[language, systemPrompt, temperature, maxTokens, reasoningEffort, failFast, eager].some(
          (option) => option !== undefined,
        )}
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
          <NumberField
            kind="temperature"
            label={t('settings.temperature')}
            hint={t('settings.temperatureHint')}
            placeholder={t('settings.byDefault')}
            value={temperature}
            onChange={(value) => onOptions({ temperature: value })}
          />
          <NumberField
            kind="count"
            label={t('settings.longestReply')}
            hint={t('settings.longestReplyHint')}
            placeholder={format.number(report.reply_limit)}
            value={maxTokens}
            onChange={(value) => onOptions({ maxTokens: value })}
          />
          <EffortField
            className={styles.control}
            value={reasoningEffort}
            usual={report.reasoning_effort}
            onChange={(effort) => onOptions({ reasoningEffort: effort })}
          />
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
