import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { i18n } from '../locales/i18n.ts';
import { IconButton } from './button.tsx';
import { toast } from './toast.tsx';

type Formatter = (text: string) => Promise<string>;

/** With `asHtml`, it pastes formatted wherever that is possible. */
export function copyText(text: string, asHtml: Formatter | undefined, onCopied: () => void): void {
  const html = asHtml?.(text).then((markup) => new Blob([markup], { type: 'text/html' }));
  const item = new ClipboardItem({ 'text/plain': text, ...(html && { 'text/html': html }) });
  navigator.clipboard.write([item]).then(onCopied, () => toast(i18n.t('copyRefused'), { failed: true }));
}

export function CopyButton({
  text,
  asHtml,
  label,
}: {
  text: string;
  asHtml?: Formatter;
  label?: string;
}): ReactNode {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);
  const copy = (): void =>
    copyText(text, asHtml, () => {
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    });
  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={copied ? t('copied') : (label ?? t('copy'))}
      onClick={copy}
    />
  );
}
