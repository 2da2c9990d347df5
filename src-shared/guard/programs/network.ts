import { DOWNLOADED, type Command } from '../actions.ts';
import { has, isDryRun, valuesOf } from '../options.ts';
import { baseName } from '../paths.ts';
import type { Scope } from '../scope.ts';
import { destinations } from './files.ts';
import type { Programs } from './program.ts';

const fileNameIn = (url: string) => baseName(url.replace(/[?#].*/s, ''));

/** Notes a download into these files, or with none to the output. */
export function download(command: Command, files: string[], scope: Scope): string {
  scope.reading.lastDownload = command;
  const saved = files.filter((file) => !/^(-|\/dev\/stdout|\/dev\/null)$/.test(file));
  scope.touch('write', saved);
  for (const file of saved) scope.reading.files.set(scope.resolve(file), DOWNLOADED);
  return saved.length > 0 ? '' : DOWNLOADED;
}

const CURL_DATA =
  '-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header';

function curl(command: Command, scope: Scope): string {
  const sent = valuesOf(command, CURL_DATA).map((value) => /^(?:[\w-]*=?)[@<]([^;]+)/.exec(value));
  const local = command.operands.filter((url) => url.startsWith('file://'));
  scope.touch('read', [
    ...sent.map((found) => found?.[1] ?? ''),
    ...valuesOf(command, '-T --upload-file'),
    ...local.map((url) => url.slice('file://'.length)),
  ]);
  const remoteNames = has(command, '-O --remote-name') ? command.operands.map(fileNameIn) : [];
  return download(command, [...valuesOf(command, '-o --output'), ...remoteNames], scope);
}

function wget(command: Command, scope: Scope): string {
  scope.touch('read', valuesOf(command, '--post-file --body-file'));
  const [folder = '.'] = valuesOf(command, '-P --directory-prefix');
  const named = valuesOf(command, '-O --output-document');
  const remoteNames = command.operands.map((url) => `${folder}/${fileNameIn(url)}`);
  return download(command, named.length > 0 ? named : remoteNames, scope);
}

function httpie(command: Command, scope: Scope): string {
  const sent = command.operands.map((item) => /^[\w-]*=?@(.+)/.exec(item)?.[1] ?? '');
  scope.touch('read', sent);
  return download(command, valuesOf(command, '-o --output --out'), scope);
}

const REMOTE = /^[^/]{2,}:/;

function copyRemotely(command: Command, scope: Scope): void {
  if (isDryRun(command) || (command.program === 'rsync' && has(command, '-n'))) return;
  const sources = command.operands.slice(0, -1);
  const target = command.operands.at(-1) ?? '';
  const paths = sources.map((source) => source.replace(REMOTE, ''));
  scope.touch('read', paths, { recursive: true });
  if (has(command, '--remove-source-files')) {
    const local = sources.filter((source) => !REMOTE.test(source));
    scope.touch('delete', local, { recursive: has(command, '-a --archive -r --recursive') });
  }
  if (REMOTE.test(target)) return;
  scope.touch('write', destinations(paths, target));
  const mirrors = [...command.options.keys()].some((name) => /^--del($|ete)/.test(name));
  if (mirrors) scope.touch('delete', [`${target}/**/*`]);
}

const SSH_OPTIONS = '-i -o -F -J -l -p -P -L -R -D -b -c -E -S -W';

export const NETWORK_PROGRAMS: Programs = {
  curl: {
    valued: `${CURL_DATA} -o --output -T --upload-file -X --request -u --user -A --user-agent -e -b
      -c -m --max-time -w --write-out -x --proxy --retry --proto --cert --key --cacert --data-raw`,
    act: curl,
  },
  wget: {
    valued: '-O --output-document -P --directory-prefix --post-file --body-file --header -o -T -t',
    act: wget,
  },
  'http https xh aria2c': { valued: '-o --output --out -a --auth', act: httpie },
  // What runs on another machine is out of reach, and a key handed over with -i is not shown.
  'ssh sftp ssh-add ssh-copy-id ssh-keyscan mosh': {
    valued: SSH_OPTIONS,
    optionsFirst: true,
    act: () => {},
  },
  'ssh-keygen': {
    valued: '-f -t -b -C -N -P -R -F -E',
    act: (command, scope) => {
      const onlyShowsPublicParts = has(command, '-l -y -R -F -e -B');
      if (!onlyShowsPublicParts) scope.touch('write', valuesOf(command, '-f'));
    },
  },
  scp: { valued: '-i -o -F -J -l -P -c -S', act: copyRemotely },
  rsync: {
    valued: '-e --rsh --exclude --include --exclude-from --filter -f --files-from --port --chmod',
    act: copyRemotely,
  },
};
