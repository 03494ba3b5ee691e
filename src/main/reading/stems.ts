import { stemmer as stemRussian } from '@orama/stemmers/russian';
import { stem as stemEnglish } from 'porter2';

/** Snowball leaves a fleeting vowel, which would part `поставок` from `поставки`. */
const withoutFleetingVowel = (stem: string): string => stem.replace(/(?<=..[^аеиоуыэюя])[ое](?=[кц]$)/, '');

/** What the forms of an English or Russian word share. It takes the word in lower case, with е for ё. */
export function stemOf(word: string): string {
  return /^[а-я]/.test(word) ? withoutFleetingVowel(stemRussian(word)) : stemEnglish(word);
}
