import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Keys } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Field, Segmented, Select } from '../../components/field.tsx';
import { Card, Item, Page, PageBody, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useQueryChoice } from '../../lib/route.ts';
import { setPreferences } from '../../shell/preferences.ts';
import { openShortcuts } from '../../shell/shortcuts-dialog.tsx';
import { ScanSettings } from '../scans/scan-settings.tsx';
import { AssistantSettings } from './assistant-settings.tsx';
import { Checkup } from './checkup.tsx';
import { ModelSettings } from './model-settings.tsx';
import styles from './settings.module.css';
import { StorageSettings } from './storage-settings.tsx';
import { ToolSettings } from './tool-settings.tsx';

const sections = ['general', 'models', 'tools', 'scans', 'assistants', 'storage'] as const;

function GeneralSettings(): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const preferences = useQuery(api.settings.get.queryOptions());
  return (
    <Loaded query={preferences}>
      {({ language, theme }) => (
        <>
          <Section title={t('general.appearance')}>
            <Card>
              <Field inline label={t('general.language')} hint={t('general.languageHint')}>
                <Select
                  className={styles.choice}
                  value={language}
                  options={[
                    { value: 'system', label: t('general.system') },
                    { value: 'en', label: 'English' },
                    { value: 'ru', label: 'Русский' },
                  ]}
                  onChange={(chosen) => setPreferences({ language: chosen })}
                />
              </Field>
              <Item
                title={t('general.theme')}
                actions={
                  <Segmented
                    label={t('general.theme')}
                    value={theme}
                    options={(['system', 'light', 'dark'] as const).map((value) => ({
                      value,
                      label: t(`general.${value}`),
                    }))}
                    onChange={(chosen) => setPreferences({ theme: chosen })}
                  />
                }
              />
            </Card>
          </Section>
          <Section title={t('general.keyboard')}>
            <Card>
              <Item
                title={t('common:palette.label')}
                detail={t('general.paletteHint')}
                actions={<Keys shortcut="mod+k" spoken />}
              />
              <Item
                title={t('common:palette.shortcuts')}
                detail={t('general.shortcutsHint')}
                actions={<Button onClick={openShortcuts}>{t('general.show')}</Button>}
              />
            </Card>
          </Section>
          <Checkup />
        </>
      )}
    </Loaded>
  );
}

export function SettingsScreen(): ReactNode {
  const { t } = useTranslation('settings');
  const [section, setSection] = useQueryChoice('section', sections);
  return (
    <Page title={t('title')}>
      <div className={styles.sections}>
        <Tabs
          label={t('title')}
          value={section}
          onChange={setSection}
          tabs={sections.map((value) => ({ value, label: t(`${value}.title`) }))}
        >
          <PageBody key={section}>
            {section === 'general' && <GeneralSettings />}
            {section === 'models' && <ModelSettings />}
            {section === 'tools' && <ToolSettings />}
            {section === 'scans' && <ScanSettings />}
            {section === 'assistants' && <AssistantSettings />}
            {section === 'storage' && <StorageSettings />}
          </PageBody>
        </Tabs>
      </div>
    </Page>
  );
}
