import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { declarations } from './declarations.ts';
import { python, typescript } from './languages.ts';
import { manifestJsonSchema } from './manifest.ts';

const pathOf = (name: string) =>
  fileURLToPath(new URL(`../../resources/types/${name}`, import.meta.url));

async function formatted(name: string, text: string): Promise<[string, string]> {
  const filepath = pathOf(name);
  return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
}

/** The path and text of each file that is shipped for other editors. */
export async function editorTypeFiles(): Promise<[string, string][]> {
  return [
    await formatted('hook.schema.json', JSON.stringify(manifestJsonSchema)),
    await formatted('raw-hook.d.ts', declarations(typescript)),
    [pathOf('raw_hook.py'), declarations(python)],
  ];
}
