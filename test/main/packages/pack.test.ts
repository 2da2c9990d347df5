import { chmodSync, existsSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readArchive } from '#main/packages/format/read-archive.ts';
import { writeArchive } from '#main/packages/format/write-archive.ts';
import { openApp } from '../../support/app.ts';
import { ROOT, TestHome } from '../../support/home.ts';
import { archiveOf, kit, sha256, writeSource, zipOf } from '../../support/packages.ts';

const RAW_DIGEST = '6107a0e02a8bf9f520dfa99909d1f266c5789b063cd8f91d45c75a1cbd16d55c';
const onWindows = process.platform === 'win32';

function writeVector(home) {
  const folder = writeSource(home, 'vector', {
    'hooks/ping/empty.txt': '',
    'hooks/ping/hook.json':
      '{"protocol_version":2,"name":"ping","events":[{"name":"Stop"}],"command":"./run.sh"}\n',
    'hooks/ping/run.sh': '#!/bin/sh\nexit 0\n',
    'raw-package.json':
      '{"schema_version":1,"name":"@demo/kit","version":"1.0.0","description":"Demo","files":["hooks/ping"],"exports":{"hooks":{"ping":"hooks/ping"}},"requires":["raw.hook/2"]}\n',
    'notes.txt': 'not declared',
  });
  chmodSync(join(folder, 'hooks/ping/run.sh'), 0o700);
  return folder;
}

async function entriesOf(archive) {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(archive))).getEntries();
  return new Map(entries.map((entry) => [entry.filename, entry]));
}

describe.skipIf(onWindows)("Raw's test vector", () => {
  it('packs to the very bytes that Raw writes', async () => {
    const home = new TestHome();
    const out = join(home.root, 'dist/kit.rawpkg');
    const packed = await openApp(home).call('packages.pack', { path: writeVector(home), out });
    const archive = readFileSync(out);
    const entry = (await entriesOf(archive)).get('raw-integrity.json');
    const inventory = await entry.getData(new Uint8ArrayWriter());
    expect(inventory).toHaveLength(516);
    expect(sha256(inventory)).toBe(
      '7754883a261d497edb4ea3b04cdc310c720de3621932f945dd7e9a8fbc18f18f',
    );
    expect([archive.length, sha256(archive)]).toEqual([1436, RAW_DIGEST]);
    expect(packed).toMatchObject({ bytes: 1436, sha256: RAW_DIGEST });
  });

  it.each(['Pacific/Kiritimati', 'America/St_Johns'])('packs the same in %s', async (TZ) => {
    const home = new TestHome();
    const folder = writeVector(home);
    utimesSync(join(folder, 'hooks/ping/run.sh'), new Date(2001, 1), new Date(2001, 1));
    const out = home.write('kit.rawpkg', await archiveOf(kit()));
    const { json } = await home.cli(['package', 'pack', folder, '--out', out, '--json'], {
      env: { TZ },
    });
    expect(json).toMatchObject({ sha256: RAW_DIGEST, bytes: 1436 });
    expect(sha256(readFileSync(out))).toBe(RAW_DIGEST);
  });
});

it('packs over an earlier package or an empty file, and over nothing else', async () => {
  const home = new TestHome();
  const { call } = openApp(home);
  const path = writeSource(home, 'kit', kit());
  const pack = (out) => call('packages.pack', { path, out });
  for (const content of [Buffer.from('my notes'), await zipOf([['photo.jpg', 'x']])]) {
    const out = home.write('taken.rawpkg', content);
    await expect(pack(out)).rejects.toMatchObject({ code: 'exists' });
    expect(sha256(readFileSync(out))).toBe(sha256(content));
  }
  await expect(pack(home.project)).rejects.toMatchObject({ code: 'exists' });
  const out = home.write('empty.rawpkg', '');
  expect(await pack(out)).toEqual(await pack(out));
});

describe('the archive', () => {
  const filesOf = (paths) =>
    new Map(paths.map((path) => [path, { bytes: Buffer.from(path), executable: false }]));

  it('sorts entries by UTF-8 bytes and the inventory by UTF-16 units', async () => {
    const entries = await entriesOf(await writeArchive(filesOf(['😀', '\uff21', '9', '10'])));
    expect([...entries.keys()]).toEqual(['10', '9', 'raw-integrity.json', '\uff21', '😀']);
    const inventory = await entries.get('raw-integrity.json').getData(new Uint8ArrayWriter());
    expect(Buffer.from(inventory).toString()).toMatch(/"10".*"9".*"😀".*"\uff21"/);
  });

  it('gives back any files with their modes', async () => {
    const name = fc.oneof(fc.stringMatching(/^[a-zé_ ]{1,8}$/), fc.constant('__proto__'));
    const file = fc.record({
      bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      executable: fc.boolean(),
    });
    const listing = fc.uniqueArray(fc.tuple(name, file), { selector: ([path]) => path });
    const roundTrip = fc.asyncProperty(listing, async (entries) => {
      const files = new Map(entries);
      expect(await readArchive(await writeArchive(files))).toEqual(files);
    });
    await fc.assert(roundTrip, { numRuns: 25 });
  });

  it('is read when Info-ZIP wrote it: deflated, unsorted, dated, with other modes', async () => {
    const home = new TestHome();
    const { call } = openApp(home);
    const path = join(ROOT, 'test/fixtures/packages/info-zip.rawpkg');
    const { digest } = await call('packages.install', { source: { path } });
    expect(digest).toBe(sha256(readFileSync(path)));
    const { hooks, findings } = await call('packages.inspect', { alias: 'kit' });
    expect(hooks[0].files.map(({ path, executable }) => [path, executable])).toEqual([
      ['café.txt', false],
      ['hook.json', false],
      ['run.sh', !onWindows],
    ]);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

describe('packing a folder', () => {
  const pack = (home, path, out = join(home.root, 'kit.rawpkg')) =>
    openApp(home).call('packages.pack', { path, out });

  it.skipIf(onWindows).each([
    ['a linked file', 'hooks/guard/link', ['hooks']],
    ['a linked folder above a declared path', 'link', ['hooks', 'link/id']],
  ])('refuses %s', async (_, link, files) => {
    const home = new TestHome();
    home.write('private/id', 'secret');
    const folder = writeSource(home, 'kit', kit({ files }));
    symlinkSync(join(home.root, 'private'), join(folder, link));
    await expect(pack(home, folder)).rejects.toThrow(`"${link}" is a link`);
    expect(existsSync(join(home.root, 'kit.rawpkg'))).toBe(false);
  });

  it('refuses to write where the next pack would swallow the archive', async () => {
    const home = new TestHome();
    const folder = writeSource(home, 'kit', kit());
    await expect(pack(home, folder, join(folder, 'hooks/kit.rawpkg'))).rejects.toThrow(
      /among the package's own files/,
    );
  });

  it("refuses a file that holds one of the config's keys", async () => {
    const home = new TestHome();
    home.write(home.configPath, { models: { big: { api_key: 'sk-made-up-0123456789' } } });
    const folder = writeSource(home, 'kit', kit({}, { 'hooks/x': 'KEY=sk-made-up-0123456789' }));
    await expect(pack(home, folder)).rejects.toThrow(/hooks\/x:1.*models.big.api_key/);
    expect(existsSync(join(home.root, 'kit.rawpkg'))).toBe(false);
  });

  it("packs what is declared, as Raw does, and warns of secrets and the author's paths", async () => {
    const home = new TestHome();
    const files = { 'hooks/guard/.env': 'A=1', 'hooks/guard/x.sh': `\ncat "${home.root}/x"` };
    const { findings } = await pack(home, writeSource(home, 'kit', kit({}, files)));
    expect(findings).toMatchObject([
      { severity: 'warning', code: 'secret_file', file: 'hooks/guard/.env' },
      { severity: 'warning', code: 'author_path', file: 'hooks/guard/x.sh', line: 2 },
    ]);
  });
});
