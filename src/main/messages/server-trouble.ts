// What can go wrong with a request to a model server. A server's or the system's own words are quoted as they came.
import type { Wording } from './wording.ts';

export const serverTrouble = {
  answered(status: number, words: string): Wording {
    const rest = `${status}${words ? `: ${words}` : '.'}`;
    return { en: `The model server answered ${rest}`, ru: `Сервер моделей ответил ${rest}` };
  },
  noConnection: (baseUrl: string, reason: string): Wording => ({
    en: `There is no connection to the model server at ${baseUrl}: ${reason}`,
    ru: `Нет соединения с сервером моделей ${baseUrl}: ${reason}`,
  }),
  silent: (baseUrl: string, seconds: number): Wording => ({
    en: `${baseUrl} did not answer within ${seconds} s.`,
    ru: `Сервер ${baseUrl} не ответил за ${seconds} с.`,
  }),
  noList: (baseUrl: string): Wording => ({
    en: `${baseUrl} gave no list of models.`,
    ru: `По адресу ${baseUrl} нет списка моделей.`,
  }),
  longWait: (seconds: number, time: string): Wording => ({
    en: `It asks for a wait of ${seconds} s. Resume the run after ${time}.`,
    ru: `Он просит подождать ${seconds} с. Продолжите запуск после ${time}.`,
  }),
  noKey: (baseUrl: string): Wording => ({
    en: `No key is saved or given for ${baseUrl}.`,
    ru: `Для ${baseUrl} не указан ключ.`,
  }),
  noVersion: (baseUrl: string): Wording => ({
    en: `A base URL usually ends in /v1, and ${baseUrl} does not.`,
    ru: `Адрес обычно оканчивается на /v1, а ${baseUrl} — нет.`,
  }),
  redirects: (location: string): Wording => ({
    en: `It redirects to ${location}. Correct the base URL.`,
    ru: `Он перенаправляет на ${location}. Исправьте адрес.`,
  }),
  privateAuthority: {
    en: 'If a private authority issued its certificate, give the endpoint that CA file.',
    ru: 'Если сертификат выдан частным удостоверяющим центром, укажите файл его сертификата.',
  },
};
