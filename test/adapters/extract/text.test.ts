import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { codesOf, fixture, read, textOf, zipOf } from './support.ts';

describe('text', () => {
  it.each([
    ['windows-1251', 'Клиент;Город;Долг\nООО «Ромашка»;Тверь;15 300,50'],
    ['koi8-r', 'Сервер будет остановлен в субботу с девяти до полудня.'],
    ['ibm866', 'Ошибка: файл не найден, проверьте имя и повторите попытку.'],
    ['windows-1252', 'Le café de la gare ferme à midi, et la crème brûlée y coûte 6 €.'],
    ['windows-1250', 'Dobrý den, děkujeme za objednávku, zboží přijde ve čtvrtek.'],
    ['cp932', '今日は会議があります。資料を準備してください。'],
  ])('guesses %s, and says that it guessed (%#)', async (encoding, text) => {
    const result = await read(iconv.encode(text, encoding));
    expect(result).toMatchObject({ kind: 'text', text, encoding });
    expect(codesOf(result)).toEqual(['encoding-guessed']);
  });

  it.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le'])(
    'trusts and drops the byte order mark of %s',
    async (encoding) => {
      const result = await read(iconv.encode('a\r\nё\rb', encoding, { addBOM: true }));
      expect(result).toMatchObject({ text: 'a\nё\nb', warnings: [] });
    },
  );

  it("puts the user's choice first, and refuses an unknown one", async () => {
    expect(await read('é', 'a.txt', 'Windows-1251')).toMatchObject({ text: 'Г©', warnings: [] });
    await expect(read('é', 'a.txt', 'klingon')).rejects.toMatchObject({ code: 'encoding-unknown' });
  });

  it('keeps UTF-8 that has one bad byte, with a warning', async () => {
    const result = await read(Buffer.concat([Buffer.from('Журнал оборван на полуслове '), Buffer.of(0xd0)]));
    expect(result.text).toBe('Журнал оборван на полуслове \uFFFD');
    expect(codesOf(result)).toEqual(['encoding-misfits']);
  });

  it('refuses binary data, but not a log with colour codes', async () => {
    const coloured = '\x1b[1mok\x1b[0m\f\n'.repeat(50);
    expect(await textOf(coloured)).toBe(coloured);
    const readings = new Uint8Array(Uint16Array.from({ length: 500 }, (_, at) => at * 131).buffer);
    await expect(read(readings)).rejects.toMatchObject({ code: 'document-binary' });
  });

  it('is not misled by a signature that a text only mentions', async () => {
    for (const text of ['A PDF starts with %PDF-1.7', 'PK;Name', '<p>not named as a page</p>'])
      expect(await read(text, 'notes.txt')).toMatchObject({ kind: 'text', text });
  });

  it('warns of an empty file', async () => {
    expect(codesOf(await read(''))).toEqual(['document-empty']);
  });
});

describe('HTML', () => {
  it('gives what a reader sees, and keeps the markup', async () => {
    const markup = `<title>Tab</title><style>p {}</style><script>go()</script><!-- no --><h1>Tea &amp; <b>cake</b>\n s</h1>
      <p hidden>no</p><ol start=3><li>three<li>four<ul><li>dot</ul></ol><div style="display: none">no</div>
      <table><tr><td>a<br>b<td><td><p>c<tr><td>&nbsp;<td></table><pre>x\n  y</pre>`;
    expect(await read(markup, 'PAGE.HTM')).toMatchObject({
      kind: 'html',
      text: 'Tea & cake s\n3. three\n4. four\n  - dot\na b |  | c\nx\n  y',
      markup,
    });
  });

  it('keeps rows and cells apart when they are left unclosed', async () => {
    const page = '<table><tr><td><font>a<td><b>b<tr><td><table><tr><td>c<td>d</table><td>e</table>after';
    expect(await textOf(page, 'a.html')).toBe('a | b\n[c; d] | e\nafter');
  });

  it('keeps the rows of a table that another only frames', async () => {
    const page = '<table><tr><td><td><p>Hello<table><tr><td>a<td>1<tr><td>b<td>2</table></table>';
    const { text, tables } = await read(page, 'a.html');
    expect(text).toBe('Hello\na | 1\nb | 2');
    expect(tables).toEqual([{ start: 6, end: text.length }]);
  });

  it('keeps the meaning of marked text, merged cells, links and forms', async () => {
    const page = `<style>.old { text-decoration: line-through }</style><p>10<sup>-3</sup> x<sub>n</sub> <i class=old>60</i>30
      <a href="https://example.org/a">rates</a> <input type=checkbox checked>Yes <input value=12></p>
      <table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>1<td>2<td>3</table>`;
    expect(await textOf(page, 'a.html')).toBe(
      '10⁻³ x_(n) ~~60~~30 rates (https://example.org/a) ☒ Yes 12\na | b |  | c\n | 1 | 2 | 3',
    );
  });

  it('follows a declared charset unless the file is valid UTF-8', async () => {
    const page = '<meta charset="koi8-r"><table><tr><td>Ъ</td></tr></table>';
    expect(await read(iconv.encode(page, 'koi8-r'), 'bank.xls')).toMatchObject({
      kind: 'html',
      text: 'Ъ',
      warnings: [],
    });
    expect(await textOf(page, 'bank.xls')).toBe('Ъ');
  });
});

it('reads a PDF that only names its Chinese and Japanese character maps', async () => {
  expect(await textOf(fixture('cjk.pdf'))).toBe('--- page 1 ---\nInvoice 12\n季度报告 总额\nこんにちは');
});

it('reads a book in the order of its spine, and moves its places with the tidied text', async () => {
  const { kind, text, places } = await read(
    zipOf({
      mimetype: 'application/epub+zip',
      'META-INF/container.xml': '<container><rootfile full-path="book/all.opf"/></container>',
      'book/all.opf':
        '<package><item id="a" href="a.xhtml"/><item id="b" href="b%201.xhtml"/><itemref idref="b"/><itemref idref="a"/></package>',
      'book/a.xhtml': '<h1>Two</h1>',
      'book/b 1.xhtml': '<h1>One</h1><pre>a\r\nb</pre>',
    }),
  );
  expect(kind).toBe('epub');
  expect(places.map(({ start, end }) => text.slice(start, end))).toEqual(['One\na\nb\n', 'Two']);
});

describe('a web archive', () => {
  const archive = [
    'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="=_b"\r\n',
    '--=_b\r\nContent-Type: text/html; charset=windows-1251\r\nContent-Transfer-Encoding: quoted-printable\r\n',
    '<p class=3D"a">=C8=F2=\r\n=EE=E3=EE</p>',
    '--=_b\r\nContent-Type: image/png\r\nContent-Transfer-Encoding: base64\r\n\r\nAAAA',
    `--=_b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\n${btoa('<p>12</p>')}`,
    '--=_b--\r\n',
  ].join('\r\n');

  it('gives the text of its pages', async () => {
    expect(await read(archive, 'page.doc')).toMatchObject({ kind: 'html', text: 'Итого\n12', warnings: [] });
  });

  it('is refused when it is cut off', async () => {
    await expect(read(archive.slice(0, -20), 'page.doc')).rejects.toThrow('damaged');
  });
});
