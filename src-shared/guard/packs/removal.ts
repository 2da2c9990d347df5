import { UNKNOWN, type FileAction } from '../actions.ts';
import { below, isGlob, isTemporary, isWithin, nameFits } from '../paths.ts';
import { running, touching, type Pack, type Setting } from '../rule.ts';

export const DEFAULT_DISPOSABLE = [
  ...['node_modules', 'dist', 'build', 'target', 'coverage', 'htmlcov', '.nyc_output'],
  ...['.cache', '.parcel-cache', '.turbo', '.vite', '.next', '.nuxt', '.svelte-kit', '.gradle'],
  ...['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '*.egg-info'],
];

/** Every way to remove a file names one of these. */
export const REMOVAL_CUES = [
  '(?:^|[^\\w-])(?:[gs]?rm(?:dir|tree|_\\w+)?(?:sync)?|del|ri|rd|erase)\\b',
  'unlink|shred|rimraf|remove|delete|rsync.*--del|zip.*-\\w*m',
];

/** `rm -rf` is often given plain files too. A folder's name seldom ends in one of these. */
const NAMES_A_FILE =
  /[^/]\.(json|lock|lockb|ya?ml|toml|log|txt|md|csv|tsx?|tsbuildinfo|py|pid|zip|tgz|tar|gz|png|pdf)$/;

function isDisposable(path: string, { folders, disposable }: Setting): boolean {
  const steps = below(folders.project, path)?.split('/') ?? [];
  return steps.some((step) => disposable.some((name) => nameFits(name, step)));
}

/** A removal by a program, of something that would be missed. */
const removing = (fits: (action: FileAction, setting: Setting) => boolean) =>
  touching(
    'delete',
    (action, setting) =>
      !action.byEditor &&
      fits(action, setting) &&
      !isTemporary(action.path, setting.folders) &&
      !isDisposable(action.path, setting),
    { cues: REMOVAL_CUES },
  );

export const removal: Pack = {
  id: 'removal',
  title: 'Removing files',
  rules: [
    {
      id: 'removal.recursive',
      title: 'Recursive removal',
      why: 'This removes a folder with all that is in it, and there is no undo.',
      instead: 'Remove the files that you mean by name, or ask the user.',
      patterns: [removing(({ recursive, path }) => recursive && !NAMES_A_FILE.test(path))],
      denies: [
        'rm -rf src',
        'rm -r -f ~/Documents',
        'rm --recursive ..',
        'rm -rf node_modules src',
        'npx rimraf lib',
        'git rm -r docs',
        `python3 -c "import shutil; shutil.rmtree('src')"`,
        `node -e "require('fs').rmSync('src', { recursive: true })"`,
      ],
      allows: [
        'rm -rf node_modules dist',
        'rm -rf node_modules package-lock.json',
        'rm -rf /tmp/scratch',
        'rm -rf "$(mktemp -d)"',
        'git rm -r --cached docs',
        'find . -name __pycache__ -exec rm -rf {} +',
      ],
    },
    {
      id: 'removal.bulk',
      title: 'Bulk removal',
      why: 'This removes whatever a pattern or a search finds, which may be more than you expect.',
      instead: 'List the files first, and remove the ones that you mean by name.',
      patterns: [removing(({ path }) => isGlob(path))],
      denies: [
        'rm *.ts',
        "find . -name '*.bak' -delete",
        'find src -type f -exec rm {} +',
        'git ls-files | xargs rm',
        'for f in *.md; do rm "$f"; done',
        'rsync -a --delete empty/ src/',
      ],
      allows: [
        'rm notes.txt old.txt',
        'rm dist/*.js',
        'find /tmp/scratch -type f -delete',
        'rsync -an --delete empty/ src/',
      ],
    },
    {
      id: 'removal.outside-project',
      title: 'Removal outside the project',
      why: 'This removes a file that is no part of the project.',
      instead: 'Ask the user to remove it.',
      patterns: [
        removing(
          ({ path, command }, { folders }) =>
            !isWithin(folders.project, path) &&
            !path.includes(UNKNOWN) &&
            command?.program !== 'rmdir',
        ),
      ],
      denies: ['rm ~/.bashrc', 'rm -f /etc/hosts'],
      allows: ['rm src/old.ts', 'rm /tmp/out.log'],
    },
    {
      id: 'removal.any',
      title: 'Any removal',
      why: 'This command removes files.',
      instead: 'Ask the user to run it.',
      optional: true,
      patterns: [
        touching('delete', ({ byEditor }) => !byEditor, { cues: REMOVAL_CUES }),
        running('git', 'clean', { without: '-n' }),
      ],
      denies: ['rm notes.txt', 'rmdir empty', 'rm -rf dist', 'git rm a.ts', 'git clean -i'],
      allows: ['grep rm notes.txt', 'docker run --rm image', 'git rm --cached a.ts'],
    },
  ],
};
