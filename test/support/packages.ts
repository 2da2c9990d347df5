import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

const asBytes = (content) =>
  Buffer.from(
    typeof content === 'string' || content instanceof Uint8Array
      ? content
      : `${JSON.stringify(content, null, 2)}\n`,
  );

/** The files of `hooks/NAME`, whose script denies with `reason`. Other keys go into its manifest. */
export function hookFiles(name, { reason = 'Not in this kit', ...manifest } = {}) {
  return {
    [`hooks/${name}/hook.json`]: {
      protocol_version: 2,
      name,
      events: [{ name: 'PreToolUse', match: 'builtin/bash' }],
      command: 'sh',
      args: ['./run.sh'],
      ...manifest,
    },
    [`hooks/${name}/run.sh`]: `#!/bin/sh\necho '{"decision":"deny","reason":"${reason}"}'\n`,
  };
}

/** The files of a package with the hook `guard`. A file set to undefined is left out. */
export function kit(manifest = {}, files = {}) {
  const all = {
    'raw-package.json': {
      schema_version: 1,
      name: '@demo/kit',
      version: '1.0.0',
      description: 'Guards for a team',
      files: ['hooks'],
      exports: { hooks: { guard: 'hooks/guard' } },
      requires: ['raw.hook/2'],
      ...manifest,
    },
    ...hookFiles('guard'),
    ...files,
  };
  return Object.fromEntries(Object.entries(all).filter(([, content]) => content !== undefined));
}

/** The kit with an exported agent, `coder`, that selects its hook. */
export function agentKit(manifest = {}, agent = {}, files = {}) {
  return kit(
    {
      files: ['hooks', 'agents'],
      exports: { hooks: { guard: 'hooks/guard' }, agents: { coder: 'agents/coder.json' } },
      requires: ['raw.hook/2', 'raw.agent/1'],
      ...manifest,
    },
    {
      'agents/coder.json': {
        tools: { use: ['builtin/bash'] },
        hooks: { use: ['#hooks/guard'] },
        ...agent,
      },
      ...files,
    },
  );
}

export function writeSource(home, folder, files) {
  for (const [path, content] of Object.entries(files)) home.write(join(folder, path), content);
  return join(home.root, folder);
}

export function inventoryOf(files) {
  const facts = Object.entries(files).map(([path, content]) => {
    const bytes = asBytes(content);
    return [path, { sha256: sha256(bytes), bytes: bytes.length, mode: 420 }];
  });
  return { schema_version: 1, files: Object.fromEntries(facts) };
}

/** A deflated ZIP of `[path, content, options]` entries, made without the code under test. */
export async function zipOf(entries) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content, options] of entries)
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(asBytes(content))), options);
  return Buffer.from(await writer.close());
}

/** An archive of `files` with a true inventory, whether or not they make a valid package. */
export function archiveOf(files, extraEntries = []) {
  const inventory = ['raw-integrity.json', inventoryOf(files)];
  return zipOf([...Object.entries(files), inventory, ...extraEntries]);
}

/** The kit, carrying `archive` as its dependency `base`. */
export function dependentKit(archive, dependency = {}, manifest = {}, files = {}) {
  const base = { name: '@demo/kit', version: '1.0.0', digest: sha256(archive), ...dependency };
  return kit(
    {
      files: ['hooks', 'deps'],
      dependencies: { base: { archive: 'deps/base.rawpkg', ...base } },
      ...manifest,
    },
    { 'deps/base.rawpkg': archive, ...files },
  );
}

/** Rewrites one 32-bit field of the directory's record of each entry named `big…`. */
export async function declaring(pending, field, value) {
  const archive = await pending;
  const offset = { compressed: 20, expanded: 24 }[field];
  for (let at = -1; (at = archive.indexOf('PK\x01\x02', at + 1)) >= 0;) {
    if (archive.toString('latin1', at + 46, at + 49) === 'big')
      archive.writeUInt32LE(value, at + offset);
  }
  return archive;
}
