/** A shorter word is a scheme such as `Basic` or a value such as `true`, and masking it would damage ordinary text. */
const shortestSecret = 7;

export const withoutSecrets = (text: string, secrets: readonly string[]): string =>
  secrets
    .filter((secret) => secret.length >= shortestSecret)
    .reduce((masked, secret) => masked.replaceAll(secret, '•••'), text);
