// Every command here is text for the guard to read. None is run.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import choices from '../../resources/templates/removal-guard/guard.json';
import { guardWith, powerShell } from '../shared/guard/setup.ts';

const { starts, judge } = guardWith(choices);
const denies = (call) => judge(call).verdict === 'deny';

test.each([
  'rm x',
  'cd out; rm -r x',
  'make\nrm x',
  'true && (rm x)',
  '{ rm x; }',
  '\\rm x',
  '"rm" x',
  '/bin/rm x',
  'A=1 rm x',
  '2>/dev/null rm x',
  'sudo -u web rm x',
  'env A=1 nice -n 5 rm x',
  'timeout 5s rm x',
  'rmdir x',
  'unlink x',
  'shred -u x',
  'npx rimraf out',
  'echo $(rm x)',
  'echo "`rm x`"',
  'for f in *; do rm "$f"; done',
  'case $a in b) rm x;; esac',
  'ls | xargs rm',
  "ls | xargs -d '\\n' -I {} rm {}",
  "ls | parallel 'rm {}'",
  'find . -delete',
  'find . -exec echo {} \\; -exec rm {} +',
  `find . -exec sh -c 'rm "$0"' {} \\;`,
  "bash -lc 'cd a && rm x'",
  'eval "rm x"',
  "trap 'rm x' EXIT",
  'echo rm x | sh',
  'sh <<EOF\nrm x\nEOF',
  'bash <<< "rm x"',
  'cat <<EOF\ntext\nEOF\nrm x',
  'git rm x',
  'git -C repo clean -fd',
  'rsync -a --delete a/ b/',
  'tar cf a.tar --remove-files a',
  'ls | xargs zip -jm a.zip',
  'svn rm x',
  'hg remove x',
  'fd -e log -x rm',
  'function tidy { rm x; }',
  'flock -n lock rm x',
  'pnpm exec rimraf out',
  'cmd /c del x',
  `python3 -c "import os; os.remove('x')"`,
  'pwsh -Command Remove-Item x',
])('denies %j', (command) => {
  expect(starts(command)).toBe(true);
  expect(denies(command)).toBe(true);
});

test.each([
  'echo rm x',
  "git commit -m 'a; rm b'",
  'echo "a; rm b"',
  'grep -r rm .',
  'ls # rm x',
  'ls > rm',
  'docker run --rm image',
  'npm rm left-pad',
  'git rm --cached x',
  'git clean -nd',
  'git remote rm origin',
  'rsync -an --delete a/ b/',
  'ls | xargs echo rm',
  'find . -exec grep rm {} +',
  'command -v rm',
  'rm --help',
  "cat > notes <<'EOF'\nrm x\nEOF",
  "alias tidy='rm x'",
  'sudo grep rm log',
  'tr --delete x',
  'zip -r a.zip src',
  'svn rm --keep-local x',
])('allows %j', (command) => expect(denies(command)).toBe(false));

test.each(['grep -ri x .', 'docker run --rm image', 'ls -rd *', 'npm run format'])(
  'is not even started for %j',
  (command) => expect(starts(command)).toBe(false),
);

test.each([
  ['Remove-Item C:\\out\\ -Recurse', true],
  ['ls | ForEach-Object { del $_ }', true],
  ['& "C:\\tools\\rm.exe" x', true],
  ['Remove-Item x -WhatIf', false],
  ['Write-Host "del x"', false],
])('in PowerShell, %j removes: %s', (command, removes) => {
  expect(starts(powerShell(command))).toBe(true);
  expect(denies(powerShell(command))).toBe(removes);
});

test.each(['make clean', '$RM x', 'ssh host rm x', ': > x'])(
  'misses %j, as its description says',
  (command) => expect(denies(command)).toBe(false),
);

test('reads any text, however unbalanced, without failing', () => {
  const piece = fc.constantFrom(
    ...'"\'`\\$(){}<>|&;#\n '.split(''),
    ' sh ',
    ' -c ',
    ' eval ',
    ' parallel ',
    '<<E',
    'x',
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 40, size: 'max' }),
      fc.boolean(),
      (pieces, powershell) => {
        const text = pieces.join('');
        expect(judge(powershell ? powerShell(text) : text).cause).toBeUndefined();
      },
    ),
    { numRuns: 1000, seed: 1 },
  );
});
