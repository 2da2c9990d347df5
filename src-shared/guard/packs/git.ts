import type { Command } from '../actions.ts';
import { has } from '../options.ts';
import { running, type Pack } from '../rule.ts';

/** One operand may be a branch or a path. `.x` ends a release branch, and not a file. */
const LOOKS_LIKE_PATH = /^(\.|:\/)|\/$|[*?]|\.(?!x$)[a-z]{1,7}$|(^|\/)(Makefile|Dockerfile)$/;

function checksOutFiles(command: Command): boolean {
  const [, ...operands] = command.operands;
  const { args } = command;
  if (has(command, '-f --force -p --patch --ours --theirs --pathspec-from-file', true)) return true;
  if (has(command, '-b -B --orphan -t --track --detach')) return false;
  const dashes = args.indexOf('--');
  if (dashes >= 0) return dashes < args.length - 1;
  return operands.length > 1 || LOOKS_LIKE_PATH.test(operands[0] ?? '');
}

const hasRefspec = ({ operands }: Command, form: RegExp) =>
  operands.slice(1).some((operand) => form.test(operand));

const setsConfig = ({ globals }: Command, key: RegExp) =>
  (globals.get('-c') ?? []).some((setting) => key.test(setting));

export const git: Pack = {
  id: 'git',
  title: 'Git work and history',
  rules: [
    {
      id: 'git.reset-hard',
      title: 'Hard reset',
      why: 'A hard reset discards uncommitted changes for good.',
      instead: 'Use git stash, or a soft or mixed reset.',
      patterns: [running('git', 'reset', { with: '--hard --merge' })],
      denies: ['git reset --hard', 'git reset HEAD~2 --hard', 'git -C app reset --merge'],
      allows: ['git reset --soft HEAD~1', 'git reset HEAD src/a.ts', 'git reset --keep HEAD~1'],
    },
    {
      id: 'git.discard-files',
      title: 'Checking out or restoring over files',
      why: 'This overwrites uncommitted changes, and Git keeps no copy of them.',
      instead: 'Use git stash, or edit the lines that should change.',
      patterns: [
        running('git', 'checkout', { when: checksOutFiles }),
        running('git', 'switch', { with: '-f --force --discard-changes' }),
        running('git', 'restore', {
          when: (command) => !has(command, '-S --staged') || has(command, '-W --worktree'),
        }),
        running('git', 'worktree remove', { with: '-f --force' }),
        running('git', 'checkout-index', { with: '-f --force' }),
      ],
      denies: [
        'git checkout -- src/a.ts',
        'git checkout .',
        'git checkout HEAD~1 src',
        'git checkout -f main',
        'git restore src',
        'git restore --staged --worktree .',
        'git switch --discard-changes main',
        'git worktree remove --force ../hotfix',
      ],
      allows: [
        'git checkout main',
        'git checkout release/1.x',
        'git checkout -b topic origin/main',
        'git restore --staged a.ts',
        'git switch -c topic',
      ],
    },
    {
      id: 'git.clean',
      title: 'Forced clean',
      why: 'A forced clean deletes untracked files, which Git cannot bring back.',
      instead: 'List them with git clean -n, and remove the ones that you made by name.',
      patterns: [
        running('git', 'clean', {
          without: '-n -i --interactive',
          when: (command) =>
            has(command, '-f --force', true) || setsConfig(command, /^clean\.requireforce=/i),
        }),
      ],
      denies: ['git clean -fdx', 'git clean --force', 'git -c clean.requireForce=false clean -d'],
      allows: ['git clean -n', 'git clean -fdn', 'git clean -fd --dry-run'],
    },
    {
      id: 'git.stash-drop',
      title: 'Dropping stashes',
      why: 'A dropped stash may be the only copy of that work.',
      instead: 'Leave the stash, or use git stash pop.',
      patterns: [running('git', 'stash drop|clear')],
      denies: ['git stash drop', 'git stash clear'],
      allows: ['git stash pop', 'git stash push -m drop', 'git stash list'],
    },
    {
      id: 'git.branch-delete',
      title: 'Force-deleting a branch',
      why: 'This deletes a branch even if its commits are on no other.',
      instead: 'Use git branch -d, which refuses an unmerged branch.',
      patterns: [
        running('git', 'branch', {
          with: '-D -d --delete',
          when: (command) => has(command, '-D -f --force', true),
        }),
      ],
      denies: ['git branch -D topic', 'git branch --delete --force topic'],
      allows: ['git branch -d topic', 'git branch -a'],
    },
    {
      id: 'git.force-push',
      title: 'Force-pushing',
      why: "A forced push overwrites other people's commits on the remote.",
      instead: 'Use git push --force-with-lease, or pull and push again.',
      patterns: [
        running('git', 'push', { with: '-f --force --mirror', without: '-n' }),
        running('git', 'push', {
          without: '-n',
          when: (command) => hasRefspec(command, /^\+/),
          cue: 'git.*push.*\\+',
        }),
      ],
      denies: [
        'git push --force',
        'git push -uf origin topic',
        'git -C app push origin +main',
        'git push --mirror backup',
      ],
      allows: ['git push --force-with-lease', 'git push -u origin topic', 'git push -fn'],
    },
    {
      id: 'git.remote-delete',
      title: 'Deleting on a remote',
      why: 'This deletes branches or tags for everyone who uses the remote.',
      instead: 'Ask the user to delete them.',
      patterns: [
        running('git', 'push', { with: '-d --delete --prune', without: '-n' }),
        running('git', 'push', {
          without: '-n',
          when: (command) => hasRefspec(command, /^:./),
          cue: 'git.*push.*:',
        }),
      ],
      denies: ['git push origin --delete topic', 'git push origin :v1', 'git push --prune origin'],
      allows: ['git push origin HEAD:main', 'git fetch --prune'],
    },
    {
      id: 'git.no-verify',
      title: "Skipping Git's hooks",
      why: "This skips the checks that the repository's own hooks make.",
      instead: 'Fix what the checks report, and run the command without skipping them.',
      patterns: [
        running('git', 'commit|push|merge|pull|rebase|am', { with: '--no-verify' }),
        running('git', 'commit', { with: '-n' }),
        running('git', 'commit|push|merge', {
          when: (command) => setsConfig(command, /^core\.hookspath=(\/dev\/null|nul)?$/i),
          cue: 'hookspath',
        }),
      ],
      denies: [
        'git commit --no-verify -m wip',
        'git commit -anm wip',
        'git push --no-verify',
        'git -c core.hooksPath=/dev/null commit -m wip',
      ],
      allows: ['git commit -m --no-verify', 'git commit -amnew', 'git merge -n topic'],
    },
  ],
};
