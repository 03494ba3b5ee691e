import { createInstance } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { languages, type Language } from '../../main/messages/wording.ts';
import { resources } from './resources.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    defaultNS: 'common';
    resources: (typeof resources)['en'];
  }
}

export function systemLanguage(): Language {
  const known = navigator.languages.flatMap((tag) =>
    languages.filter((language) => tag.startsWith(language)),
  );
  return known[0] ?? 'en';
}

/** For code outside components. Components use `useTranslation`, so that they follow a change of language. */
export const i18n = createInstance();

void i18n.use(initReactI18next).init({
  resources,
  lng: systemLanguage(),
  fallbackLng: 'en',
  defaultNS: 'common',
  initAsync: false,
  // React escapes text itself.
  interpolation: { escapeValue: false },
  // The journeys fail on any error in the console.
  saveMissing: true,
  missingKeyHandler: (_languages, area, key) => console.error(`No text for ${area}:${key}`),
});
