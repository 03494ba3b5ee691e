import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { defaultReplyLimit } from '../../../main/chain/model-settings.ts';
import { gigaChatScopes, type Dialect } from '../../../main/text/dialects.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { Checkbox, Field, Input, Select, TextArea } from '../../components/field.tsx';
import { Stack } from '../../components/layout.tsx';
import { NumberField } from '../../components/number-field.tsx';
import { useFormat } from '../../lib/format.ts';
import styles from '../settings/settings.module.css';
import { EffortField } from './effort-field.tsx';
import type { EndpointDraft } from './endpoint-draft.ts';

interface ExtrasProps {
  draft: EndpointDraft;
  onChange: (change: Partial<EndpointDraft>) => void;
}

function CertificateField({ draft, onChange, hint }: ExtrasProps & { hint: string }): ReactNode {
  const { t } = useTranslation('settings');
  return (
    <Field label={t('endpoint.caFile')} hint={hint}>
      <Input mono value={draft.caFile} onChange={({ target }) => onChange({ caFile: target.value })} />
    </Field>
  );
}

/** What one vendor cannot do without. */
export function VendorFields({ dialect, ...props }: ExtrasProps & { dialect?: Dialect }): ReactNode {
  const { t } = useTranslation('settings');
  const { draft, onChange } = props;
  if (dialect === 'yandex') {
    return (
      <Field label={t('endpoint.folder')} hint={t('endpoint.folderHint')}>
        <Input mono value={draft.folder} onChange={({ target }) => onChange({ folder: target.value })} />
      </Field>
    );
  }
  if (dialect !== 'gigachat') return null;
  return (
    <div className={styles.pair}>
      <Field label={t('endpoint.scope')} hint={draft.scope}>
        <Select
          value={draft.scope}
          options={gigaChatScopes.map((scope) => ({ value: scope, label: t(`endpoint.scopes.${scope}`) }))}
          onChange={(scope) => onChange({ scope })}
        />
      </Field>
      <CertificateField {...props} hint={t('endpoint.russianCaHint')} />
    </div>
  );
}

export function MoreFields({
  dialect,
  hasKey,
  ...props
}: ExtrasProps & { dialect?: Dialect; hasKey: boolean }): ReactNode {
  const { t } = useTranslation('settings');
  const format = useFormat();
  const { draft, onChange } = props;
  return (
    <Disclosure title={t('endpoint.more')}>
      <Stack>
        <div className={styles.pair}>
          <Field label={t('endpoint.name')}>
            <Input value={draft.name} onChange={({ target }) => onChange({ name: target.value })} />
          </Field>
          <Field label={t('endpoint.keyVariable')} hint={t('endpoint.keyVariableHint')}>
            <Input
              mono
              value={draft.keyVariable}
              onChange={({ target }) => onChange({ keyVariable: target.value })}
            />
          </Field>
          {dialect !== 'gigachat' && <CertificateField {...props} hint={t('endpoint.caFileHint')} />}
        </div>
        <EffortField
          value={draft.reasoningEffort}
          onChange={(reasoningEffort) => onChange({ reasoningEffort })}
        />
        <NumberField
          kind="count"
          label={t('endpoint.replyLimit')}
          hint={t('endpoint.replyLimitHint')}
          placeholder={format.number(defaultReplyLimit)}
          value={draft.replyLimit}
          onChange={(replyLimit) => onChange({ replyLimit })}
        />
        <Field label={t('endpoint.headers')} hint={t('endpoint.headersHint')}>
          <TextArea
            mono
            rows={2}
            placeholder="X-Team: legal"
            value={draft.headers}
            onChange={({ target }) => onChange({ headers: target.value })}
          />
        </Field>
        {hasKey && (
          <Checkbox checked={draft.dropsKey} onChange={(dropsKey) => onChange({ dropsKey })}>
            {t('endpoint.dropKey')}
          </Checkbox>
        )}
      </Stack>
    </Disclosure>
  );
}
