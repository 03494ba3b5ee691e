// A symbol font draws its own signs at the codes of ordinary letters, or at those codes plus 0xF000.

const unknown = '\uFFFD';

/** The Symbol font, from code 0x20. */
const symbol =
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼' +
  unknown.repeat(33) +
  '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑';

/** Of these fonts, the boxes, ticks, bullets and arrows. */
const dingbats: Record<string, Record<string, string>> = {
  wingdings: {
    o: '☐',
    q: '☐',
    '¨': '☐',
    x: '☒',
    ý: '☒',
    þ: '☑',
    û: '✗',
    ü: '✓',
    l: '•',
    '§': '•',
    Ø: '•',
    à: '→',
    è: '→',
    J: '☺',
  },
  'wingdings 2': { '£': '☐', O: '✗', P: '✓', Q: '☒', R: '☑', S: '☒', T: '☒' },
};

/** A sign that is not known is left in the private use area, where `hasUnreadSymbols` finds it. */
export function withoutSymbolFont(text: string, font = ''): string {
  const family = /^\W*(symbol|wingdings(?: \d)?|webdings)/i.exec(font)?.[1]?.toLowerCase();
  if (!family) return text;
  return text.replace(/[!-\xff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    const sign = family === 'symbol' ? symbol[code - 0x20] : dingbats[family]?.[String.fromCharCode(code)];
    return sign && sign !== unknown ? sign : String.fromCharCode(0xf000 + code);
  });
}

export const hasUnreadSymbols = (text: string): boolean => /[\uf020-\uf0ff]/.test(text);
