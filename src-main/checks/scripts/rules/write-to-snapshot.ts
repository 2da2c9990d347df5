import { firstOfEach, type ScriptRule } from '../rule.ts';

export const writeToSnapshot: ScriptRule = {
  code: 'script_writes_snapshot',
  examples: {
    wrong: [
      { 'a.sh': 'echo x >> "$(dirname "$0")/log.txt"' },
      { 'a.sh': 'cd "$(dirname "$0")"\ntee -a log.txt >/dev/null' },
      {
        'a.cjs':
          'const { join } = require("path"); require("fs").appendFileSync(join(__dirname, "log"), "x");',
      },
      {
        'a.mjs':
          'import { writeFile } from "node:fs/promises"; writeFile(new URL("log", import.meta.url), "");',
      },
      {
        'a.py':
          'from pathlib import Path\nlog = Path(__file__).parent / "log"\nopen(log, mode="a")',
      },
    ],
    right: [
      { 'a.sh': 'echo x >> log.txt' },
      { 'a.sh': 'here=$(cd "$(dirname "$0")" && pwd)\necho "$here" > log.txt' },
      { 'a.py': 'import os\nopen(os.path.dirname(__file__) + "/rules", "rb")', rules: '' },
    ],
  },
  *check({ files }) {
    const writes = files.filter(({ base, access }) => base === 'hook' && access === 'write');
    for (const { path, offset } of firstOfEach(writes, (each) => each.path)) {
      yield {
        offset,
        message: `${path} is written beside the script, which runs from a snapshot. It never reaches the hook's folder, and is lost.`,
        fix: 'Write in the project, which is the working folder, or under your home folder.',
      };
    }
  },
};
