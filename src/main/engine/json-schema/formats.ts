import { z } from 'zod';
import { faultOf, PythonError } from '../python/errors.ts';
import { translatePattern } from '../python/pattern.ts';

const accepts =
  (schema: z.ZodType) =>
  (text: string): boolean =>
    schema.safeParse(text).success;

const maxHostLength = 253;
const maxLabelLength = 63;

function isHostName(text: string): boolean {
  const labels = text.replace(/[.。．｡]$/, '').split(/[.。．｡]/);
  if (!labels.every((label) => /^(?![-\p{M}])[\p{L}\p{M}\p{Nd}-]+(?<!-)$/u.test(label))) return false;
  // The limits are those of the ASCII form. The added label keeps a name of digits from being read as an address.
  const ascii = URL.parse(`http://${labels.join('.')}.a`)?.hostname.slice(0, -'.a'.length);
  return (
    ascii !== undefined &&
    ascii.length <= maxHostLength &&
    ascii.split('.').every((label) => label.length <= maxLabelLength && !/^(?!xn)..--/.test(label))
  );
}

/** A pattern that Python takes and Reprise cannot run is a pattern all the same. */
const isPattern = (text: string): boolean => !(faultOf(() => translatePattern(text)) instanceof PythonError);

const isEmail = (text: string): boolean => text.includes('@');

/** The formats that CARL checks. Every other one passes, `date-time` included. */
export const formats: Record<string, (text: string) => boolean> = {
  date: accepts(z.iso.date().refine((date) => !date.startsWith('0000'))),
  email: isEmail,
  'idn-email': isEmail,
  'idn-hostname': isHostName,
  ipv4: accepts(z.ipv4()),
  ipv6: accepts(z.ipv6().regex(/^[\da-f:.]+$/i)),
  regex: isPattern,
  uuid: accepts(z.guid()),
};
