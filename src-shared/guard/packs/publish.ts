import { valuesOf } from '../options.ts';
import { running, type Pack } from '../rule.ts';

/** All but a few programs call it publishing, so one cue serves them. */
const publishing = (programs: string, words: string, without = '') =>
  running(programs, words, { without, cue: 'publish' });

export const publish: Pack = {
  id: 'publish',
  title: 'Publishing',
  rules: [
    {
      id: 'publish.package',
      title: 'Publishing a package',
      why: 'A published version reaches everyone, and cannot be taken back.',
      instead: 'Pack it or do a dry run, and let the user publish.',
      patterns: [
        publishing('npm pnpm yarn bun deno jsr lerna changeset vsce ovsx', 'publish|unpublish'),
        publishing('poetry uv flit hatch pdm rye maturin', 'publish'),
        publishing('cargo', 'publish', '-n'),
        publishing('cargo', '\\+\\S+ publish', '-n'),
        publishing('yarn', 'npm|workspace|workspaces ** publish'),
        publishing('dart flutter', 'pub publish', '-n'),
        publishing('mix', 'hex\\.publish'),
        publishing('gradle gradlew', '** \\S*publish(?!\\w*MavenLocal)\\w*', '-m'),
        publishing('publish-module publish-psresource', ''),
        running('twine', 'upload'),
        running('python', 'setup\\.py ** upload'),
        running('semantic-release', '', { without: '-d' }),
        running('gem nuget', 'push|yank'),
        running('cargo', 'yank'),
        running('dotnet', 'nuget push'),
        running('pod', 'trunk push'),
        running('mvn mvnw', '** deploy|release:perform'),
      ],
      denies: [
        'npm publish',
        'pnpm -r --filter web publish',
        'cargo publish',
        'python3 -m twine upload dist/*',
        'gem push shop-1.0.gem',
        './gradlew publish',
      ],
      allows: [
        'npm publish --dry-run',
        'npm pack',
        'dotnet publish',
        './gradlew publishToMavenLocal',
      ],
    },
    {
      id: 'publish.delete',
      title: 'Deleting a repository or a release',
      why: 'This deletes something that other people rely on.',
      instead: 'Ask the user to delete it.',
      patterns: [
        running('gh glab', 'repo|release delete|delete-asset'),
        running('gh', 'api /?repos/[^/]+/[^/]+(/releases/\\S+)?', {
          when: (command) => /^delete$/i.test(valuesOf(command, '-X --method').join()),
          cue: 'delete',
        }),
      ],
      denies: [
        'gh repo delete team/shop --yes',
        'gh release delete v1.0.0',
        'gh api -X DELETE repos/team/shop',
      ],
      allows: ['gh release list', 'gh repo view', 'gh api repos/team/shop'],
    },
  ],
};
