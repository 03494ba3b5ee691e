import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Field, Select } from '../../components/field.tsx';
import { Card, Muted, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { setQuery, useRoute } from '../../lib/route.ts';
import styles from './settings.module.css';

function Configuration({ tag }: { tag: string }): ReactNode {
  const { t } = useTranslation('settings');
  const setUp = useQuery(
    api.settings.assistant.queryOptions({ input: { tag }, placeholderData: keepPreviousData }),
  );
  return (
    <Section title={t('assistants.configuration')} description={t('assistants.configurationHint')}>
      <Loaded query={setUp}>
        {({ configuration, lacksCommand }) => (
          <>
            {lacksCommand && <Callout tone="warning">{t('assistants.lacksCommand')}</Callout>}
            <TextBlock mono text={configuration} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

/** What to paste into an AI assistant, so that it can run the chains of one tag. */
export function AssistantSettings(): ReactNode {
  const { t } = useTranslation('settings');
  const tags = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  const wanted = useRoute().query.get('tag');
  const chosen = tags.data?.find(({ tag }) => tag === wanted) ?? tags.data?.[0];
  return (
    <>
      <Section title={t('assistants.heading')} description={t('assistants.hint')}>
        <Loaded query={tags} rows={1}>
          {(all) =>
            chosen ? (
              <Card>
                <Field
                  inline
                  label={t('assistants.tag')}
                  hint={t('assistants.offered', { count: chosen.count })}
                >
                  <Select
                    className={styles.choice}
                    value={chosen.tag}
                    options={all.map(({ tag }) => ({ value: tag, label: tag }))}
                    onChange={(tag) => setQuery({ tag })}
                  />
                </Field>
              </Card>
            ) : (
              <Muted>{t('assistants.noTags')}</Muted>
            )
          }
        </Loaded>
      </Section>
      {chosen && <Configuration tag={chosen.tag} />}
    </>
  );
}
