import { describe, expect, it } from 'vitest';
import { codesOf, fixture, read, textOf, zipOf } from './support.ts';

const relationships = (...targets: [type: string, target: string][]) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
const docx = (body: string, parts = {}) =>
  zipOf({ 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
const openDocument = (kind: string, body: string, parts = {}) =>
  zipOf({
    mimetype: 'x',
    'content.xml': `<office:document-content><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...parts,
  });

describe('Word', () => {
  it('keeps tables in place and puts footnotes last', async () => {
    const text = await textOf(fixture('contract.docx'));
    expect(text).toContain('Тумба выкатная | 30 |  | 6 150\n2. Порядок оплаты');
    expect(text).toMatch(
      /рабочих дней\.\[1\]\n- аванс.*\n\n\[1\] Рабочие дни считаются по производственному календарю\.$/s,
    );
  });

  it('reads tracked changes as accepted, and says so', async () => {
    const result = await read(
      docx(`<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${run('Pay in ')}<w:del><w:r><w:delText>90</w:delText></w:r></w:del></w:p>
        <w:p><w:ins>${run('45')}</w:ins><w:moveFrom>${run('moved')}</w:moveFrom>${run(' days')}</w:p>`),
    );
    expect(result.text).toBe('Pay in 45 days');
    expect(codesOf(result)).toEqual(['tracked-changes']);
  });

  it('gives a text box once, after its paragraph', async () => {
    const box = `<w:txbxContent><w:p>${run('Boxed')}</w:p></w:txbxContent>`;
    const both = `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`;
    expect(await textOf(docx(`<w:p>${run('One ')}${both}${run('sentence.')}</w:p>`))).toBe(
      'One sentence.\nBoxed',
    );
  });

  it('works out the numbers of clauses', async () => {
    const level = (at: number, format: string, text: string) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const clause = (at: number) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="7"/></w:numPr></w:pPr>${run('x')}</w:p>`;
    const file = docx([0, 1, 1, 2, 0, 1].map(clause).join(''), {
      'word/_rels/document.xml.rels': relationships(['numbering', 'numbering.xml']),
      'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'decimal', '%1.%2')}${level(2, 'lowerRoman', '(%3)')}</w:abstractNum>
        <w:num w:numId="7"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    });
    expect((await textOf(file)).split('\n')).toEqual(['1. x', '1.1 x', '1.2 x', '(i) x', '2. x', '2.1 x']);
  });
});

describe('sheets', () => {
  it('spells dates, percentages and numbers one way', async () => {
    const text = await textOf(fixture('sales.xlsx'));
    expect(text).toContain(
      '2026-07-02 | Desk lamp | 14 | 39.9 | 12.5% | 488.78\n2026-07-15 | Floor lamp | 3 | 120 |  | 360',
    );
    expect(text).toMatch(/--- sheet Возвраты ---.*2026-07-09 14:30/s);
    expect(await textOf(fixture('shipments.xlsx'))).toContain('A-119 | 2026-03-29 | 44743');
    expect(await textOf(fixture('stock.ods'))).toContain('Hinge | 25 | 25 | 25 | 2026-02-03 | 4%');
  });

  it('gives a formula as written only if it has no saved value', async () => {
    const result = await read(
      zipOf({
        'xl/workbook.xml': '<workbook><sheets><sheet name="R&amp;D" r:id="r0"/></sheets></workbook>',
        'xl/_rels/workbook.xml.rels': relationships(['worksheet', '/xl/one.xml']),
        'xl/one.xml': `<worksheet><row><c r="B1"><f>A1*2</f><v/></c><c t="str"><f>""</f><v/></c><c t="b"><v>1</v></c>
          <c t="e"><f>1/0</f><v>#DIV/0!</v></c><c><v>0.30000000000000004</v></c><c t="inlineStr"><is><t>a_x000D_\nb</t></is></c></row><row/></worksheet>`,
      }),
    );
    expect(result.text).toBe('--- sheet R&D ---\n | =A1*2 |  | TRUE | #DIV/0! | 0.3 | a b');
    expect(result.warnings).toEqual([{ code: 'formulas-without-value', params: { count: 1 } }]);
  });

  it('passes over repeated empty cells, and refuses repeats that would outgrow the limit', async () => {
    const sheet = (cell: string) =>
      openDocument(
        'spreadsheet',
        `<table:table table:name="S"><table:table-row table:number-rows-repeated="1048576">
          <table:table-cell table:number-columns-repeated="16384">${cell}</table:table-cell></table:table-row></table:table>`,
      );
    expect(await textOf(sheet(''))).toBe('--- sheet S ---');
    await expect(read(sheet('<text:p>x</text:p>'))).rejects.toMatchObject({ code: 'document-too-long' });
  });
});

describe('slides', () => {
  const shape = (text: string, type = 'body') =>
    `<p:sp><p:ph type="${type}"/><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

  it('come in the order shown, each with its notes', async () => {
    const file = zipOf({
      'ppt/presentation.xml':
        '<p:presentation><p:sldId id="9" r:id="r1"/><p:sldId id="8" r:id="r0"/></p:presentation>',
      'ppt/_rels/presentation.xml.rels': relationships(
        ['slide', 'slides/slide1.xml'],
        ['slide', 'slides/slide2.xml'],
      ),
      'ppt/slides/slide1.xml': `<p:sld>${shape('Last')}</p:sld>`,
      'ppt/slides/slide2.xml': `<p:sld><p:grpSp>${shape('First')}</p:grpSp></p:sld>`,
      'ppt/slides/_rels/slide2.xml.rels': relationships(['notesSlide', '../notes.xml']),
      'ppt/notes.xml': `<p:notes>${shape('Smile')}${shape('2', 'sldNum')}</p:notes>`,
    });
    expect(await textOf(file)).toBe('--- slide 1 ---\nFirst\nSpeaker notes: Smile\n\n--- slide 2 ---\nLast');
  });

  it('are read from OpenDocument too', async () => {
    const frame = (text: string) =>
      `<draw:frame><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`;
    const file = openDocument(
      'presentation',
      `<draw:page>${frame('Title')}<presentation:notes>${frame('Smile')}</presentation:notes></draw:page>`,
    );
    expect(await read(file)).toMatchObject({
      kind: 'odp',
      text: '--- slide 1 ---\nTitle\nSpeaker notes: Smile',
    });
  });
});

describe('OpenDocument text', () => {
  it('keeps tables in place and puts footnotes last', async () => {
    expect(await textOf(fixture('travel-policy.odt'))).toMatch(
      /рублей\.\[1\]\n.*Казань \| 5 500.*\n\n\[1\] Для Крайнего Севера/s,
    );
  });

  it('leaves out deleted text and comments', async () => {
    const result = await read(
      openDocument(
        'text',
        `<text:tracked-changes><text:changed-region><text:deletion><text:p>old</text:p></text:deletion></text:changed-region></text:tracked-changes>
        <text:p>a<text:s text:c="2"/>b<office:annotation><text:p>remark</text:p></office:annotation></text:p>`,
      ),
    );
    expect(result.text).toBe('a  b');
    expect(codesOf(result)).toEqual(['tracked-changes']);
  });
});

describe('refusals', () => {
  const stating = (size: number) => {
    const file = docx(`<w:p>${run('x'.repeat(5000))}</w:p>`);
    file.writeUInt32LE(size, file.indexOf('PK\x01\x02') + 24);
    return file;
  };
  const locked = Buffer.alloc(1024);
  locked.write('d0cf11e0a1b11ae1', 'hex');
  locked.write('EncryptedPackage', 640, 'utf16le');
  const manifest = { 'META-INF/manifest.xml': '<m:manifest><m:encryption-data/></m:manifest>' };

  it.each([
    ['a cut-off file', fixture('contract.docx').subarray(0, 9000), 'document-damaged'],
    ['a cut-off part', zipOf({ 'word/document.xml': `<w:document><w:p>${run('x')}` }), 'document-damaged'],
    ['a part that is larger than it states', stating(100), 'document-damaged'],
    ['a part over the unpacked limit', stating(2 ** 31), 'document-unpacks-too-large'],
    ['a plain archive', zipOf({ 'a.txt': 'a' }), 'document-archive'],
    ['a locked Office file', locked, 'document-locked'],
    ['a locked OpenDocument file', openDocument('text', '', manifest), 'document-locked'],
  ])('%s', async (_what, bytes, code) => {
    await expect(read(bytes)).rejects.toMatchObject({ code });
  });

  it('names the format to save an old file in, whatever it is called', async () => {
    await expect(read(fixture('ledger.xls'), 'ledger.doc')).rejects.toThrow('.xlsx');
  });
});
