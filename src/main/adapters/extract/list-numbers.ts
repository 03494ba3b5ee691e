const romanDigits = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });
const alphabets = ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзиклмнопрстуфхцчшщыэюя'];

function roman(count: number): string {
  const [digit, value] = romanDigits.find(([, worth]) => worth <= count) ?? [];
  return digit && value ? digit + roman(count - value) : '';
}

/** The number of an item in a list whose first item is `first`, such as `1`, `a` or `I`. */
export function spellNumber(count: number, first = '1'): string {
  const small = first.toLowerCase();
  const spelled =
    small === 'i' && count < 400
      ? roman(count)
      : alphabets.find((letters) => letters[0] === small)?.[count - 1];
  return (first === small ? spelled : spelled?.toUpperCase()) || String(count);
}
