import { resolve } from 'node:path';
import { Ajv, type Options } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { runnerImport, type Plugin } from 'vite';

type Schemas = Record<string, object>;

const PREFIX = 'virtual:validators/';
const root = process.cwd();

async function loadSource<T>(path: string): Promise<T> {
  return (await runnerImport<T>(resolve(root, path), { root, logLevel: 'warn' })).module;
}

const collections: Record<string, { options: Options; load(): Promise<Schemas> }> = {
  requests: {
    options: { allErrors: false },
    async load() {
      const { requests } = await loadSource<{ requests: Record<string, { input: object }> }>(
        'src-shared/ipc/table.ts',
      );
      return Object.fromEntries(Object.entries(requests).map(([name, { input }]) => [name, input]));
    },
  },
  documents: {
    // `verbose` hands each error its schema and value, from which findings are worded.
    options: { allErrors: true, verbose: true },
    async load() {
      return (await loadSource<{ documents: Schemas }>('src-shared/ipc/documents.ts')).documents;
    },
  },
};

function compile(schemas: Schemas, options: Options): string {
  const ajv = new Ajv({ ...options, strict: false, code: { source: true, esm: true } });
  const names = Object.keys(schemas);
  names.forEach((name, index) => ajv.addSchema({ ...schemas[name] }, `v${index}`));
  const exported = Object.fromEntries(names.map((_, index) => [`v${index}`, `v${index}`]));
  const imports = new Set<string>();
  // Ajv emits `require` for its helpers even in ES module mode.
  const code = standalone(ajv, exported).replace(
    /require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g,
    (_, helper: string) => {
      imports.add(`import ${helper} from 'ajv/dist/runtime/${helper}.js';`);
      return `(${helper}.default ?? ${helper})`;
    },
  );
  const table = names.map((name, index) => `${JSON.stringify(name)}: v${index}`).join(',');
  return `${[...imports].join('\n')}\n${code}\nexport default {${table}};`;
}

/** Compiles schemas while building, since loading Ajv costs more than a whole command may. */
export function precompiledValidators(): Plugin {
  return {
    name: 'precompiled-validators',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return undefined;
      const collection = collections[id.slice(PREFIX.length + 1)];
      return collection && compile(await collection.load(), collection.options);
    },
  };
}
