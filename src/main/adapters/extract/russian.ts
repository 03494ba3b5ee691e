// chardet needs a paragraph to recognise Russian and does not know CP866. Pairs of letters tell it from a word or two.

/** For each letter, those that commonly follow it. */
const followers: Record<string, string> = {
  а: 'абвгдежзийклмнпрстуфхцчшщъюя',
  б: 'аеилнорсухщъыя',
  в: 'аезиклнорстуыья',
  г: 'адеилоруыьэ',
  д: 'авезиклнопрсуыьэ',
  е: 'абвгдежзийклмнопрстфхцчшщ',
  ж: 'адеиноу',
  з: 'абвгдеимноруыя',
  и: 'абвгдежзийклмнопрстфхцчшюя',
  й: 'длносты',
  к: 'авеилнорстуцы',
  л: 'агдежиклносуыьюя',
  м: 'аеилмнопуыя',
  н: 'агдеикностуфцчыья',
  о: 'бвгдежзийклмнопрстуфхцчшщюя',
  п: 'аеилопртуы',
  р: 'авгдежикмнорстухшыьэя',
  с: 'авдеиклмнопрстухцчыья',
  т: 'авдеиклнорстуыьэя',
  у: 'абвгдежзйклмнпрстухчшщю',
  ф: 'аеиоуф',
  х: 'аиноруьэ',
  ц: 'аеицыь',
  ч: 'аеикнтушыь',
  ш: 'аеиклотуыь',
  щ: 'аеи',
  ъ: 'е',
  ы: 'бвгезйклмнпрстхчшя',
  ь: 'езкмнстшыю',
  э: 'гклмнртфэ',
  ю: 'бдтчщ',
  я: 'бвдезклмнрстхщю',
};

const naturalCase = /^(?:[А-Я]?[а-я]+|[А-Я]+)$/;

/** Letters, and any sign above ASCII that is neither Russian punctuation nor a line of a drawn table. */
const wordPattern = /(?:[a-z]|[^\p{ASCII}\s«»„“”‘’–—…№°·•€©®§\u2500-\u25ff])+/giu;

/** Ё and the letters of Ukrainian and Belarusian count as their nearest Russian ones. */
const lookalikes: Record<string, string> = { ё: 'е', Ё: 'Е', і: 'и', І: 'И', ї: 'и', є: 'е', ў: 'у' };

function commonPairsIn(word: string): number {
  if (!naturalCase.test(word) || /^[ьъы]|(.)\1{3}/i.test(word)) return 0;
  const letters = word.toLowerCase();
  let pairs = 0;
  for (let at = 1; at < letters.length; at += 1) {
    if (followers[letters.charAt(at - 1)]?.includes(letters.charAt(at))) pairs += 1;
  }
  return pairs;
}

/** Above zero if the text's words, other than plain Latin ones, read as Russian. More evidence scores higher. */
export function russianScore(text: string): number {
  let score = 0;
  for (const [written] of text.matchAll(wordPattern)) {
    if (/^[a-z]+$/i.test(written)) continue;
    const word = written.replace(/[ёЁіІїєў]/g, (letter) => lookalikes[letter] ?? letter);
    const common = commonPairsIn(word);
    score += common - (word.length - 1 - common) * 2.5;
  }
  // Corners and crossings of a drawn table do not touch its words.
  const brokenWords = text.match(/[а-я](?![│║─═])[\u2500-\u25ff]|(?![│║─═])[\u2500-\u25ff][а-я]/gi);
  const corners = text.match(/[┌└├╔╚╠][─═]{3}/g);
  return score - (brokenWords?.length ?? 0) * 2.5 + (corners?.length ?? 0) * 5;
}
