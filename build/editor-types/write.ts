import { writeFile } from 'node:fs/promises';
import { editorTypeFiles } from './files.ts';

for (const [path, text] of await editorTypeFiles()) await writeFile(path, text);
