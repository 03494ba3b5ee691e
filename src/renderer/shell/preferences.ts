import { useQuery } from '@tanstack/react-query';
import { useLayoutEffect } from 'react';
import { api, client, perform, type Inputs } from '../api/client.ts';
import { i18n, systemLanguage } from '../locales/i18n.ts';

export function setPreferences(changes: Inputs['settings']['set']): void {
  perform(() => client.settings.set(changes));
}

/** Applies the language and the theme. True once they are known, so that nothing is first shown in the wrong ones. */
export function useAppliedPreferences(): boolean {
  const { data, isFetched } = useQuery(api.settings.get.queryOptions());
  const { language = 'system', theme = 'system' } = data ?? {};
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.dataset.theme = theme;
    root.lang = language === 'system' ? systemLanguage() : language;
    void i18n.changeLanguage(root.lang);
  }, [language, theme]);
  return isFetched;
}
