import type { App } from '#main/platform/app/app.ts';
import { Library, type LibraryOptions } from '#main/raw/library.ts';
import type { LoadedHook } from '#main/raw/hooks/load.ts';
import { findExecutable } from '#main/platform/process/executable.ts';
import { hookEnvironment } from '#main/platform/process/environment.ts';
import type { AgentView } from '#shared/config.ts';
import { isError, type Finding } from '#shared/hooks/findings.ts';
import { MANIFEST_FILE } from '#shared/raw/manifest.ts';
import { placeFindings, type UnplacedFinding } from '#shared/hooks/place-findings.ts';
import type { HookSummary } from '#shared/hooks/summary.ts';
import { memoize } from '#shared/memoize.ts';
import { BUILTIN_TOOLS } from '#shared/raw/tools/builtins.ts';
import { bindingFindings } from './binding.ts';
import { filterFindings } from './filters.ts';
import { launchFindings } from './launch.ts';
import { scriptFindings } from './scripts.ts';

function place(hook: LoadedHook, findings: Iterable<UnplacedFinding>): Finding[] {
  return placeFindings([...findings], hook.text, MANIFEST_FILE).map((finding) => ({
    ...finding,
    hook: hook.id,
  }));
}

/** Everything that can be known about hooks without running one. */
export class Checker {
  static async open(app: App, options?: LibraryOptions): Promise<Checker> {
    return new Checker(app, await Library.open(app, options));
  }

  constructor(
    private readonly app: App,
    readonly library: Library,
  ) {}

  readonly findOnPath = memoize(async (program: string) =>
    findExecutable(program, await this.app.use(hookEnvironment)),
  );

  /** The findings that do not depend on which agent selects the hook. */
  readonly ownFindings = memoize(async (id: string): Promise<Finding[]> => {
    const hook = await this.library.hook(id);
    const { manifest, files } = hook;
    if (!manifest) return hook.findings;
    const executable = manifest.command.startsWith('./')
      ? undefined
      : await this.findOnPath(manifest.command);
    const advice = place(hook, [
      ...filterFindings(manifest, await this.library.allTools()),
      ...launchFindings(manifest, files, executable),
    ]);
    for await (const finding of scriptFindings(manifest, files, this.findOnPath))
      advice.push({ ...finding, hook: id });
    return [...hook.findings, ...advice];
  });

  /** A hook's findings as the given agents select it; with none, against the built-in tools. */
  async findings(id: string, agents = this.library.usersOf(id)): Promise<Finding[]> {
    const hook = await this.library.hook(id);
    const { manifest } = hook;
    const own = await this.ownFindings(id);
    if (!manifest) return own;
    const bound = agents.length ? [] : [...bindingFindings(manifest, BUILTIN_TOOLS)];
    for (const agent of agents) {
      const { tools, policy } = await this.library.toolsOf(agent);
      bound.push(
        ...bindingFindings(
          manifest,
          tools.filter(({ identity }) => !policy.hides(identity)),
          agent.name,
        ),
      );
    }
    return [...own, ...place(hook, bound)];
  }

  /** The config's findings about an agent, if its list were `hooks`. */
  agentFindings(agent: AgentView, hooks = agent.hooks): Finding[] {
    const twice = hooks.filter(
      (id) =>
        id.startsWith('agent/') &&
        this.library.aliasesOf(id).some((alias) => hooks.includes(alias)),
    );
    return [
      ...this.library.config.findings.filter(
        (finding) => finding.agent === undefined || finding.agent === agent.name,
      ),
      ...twice.map((id) => ({
        severity: 'warning' as const,
        code: 'hook_runs_twice',
        hook: id,
        agent: agent.name,
        message: `${id} and ${this.library.aliasesOf(id).join()} are one folder, so ${agent.name} runs that hook twice.`,
        fix: 'Detach one of them.',
      })),
    ];
  }

  async summary(hookId: string): Promise<HookSummary> {
    const { id, scope, name, folder, events, manifest } = await this.library.hook(hookId);
    const findings = await this.findings(id);
    const usedBy = this.library.usersOf(id).map((agent) => agent.name);
    return {
      id,
      scope,
      name,
      folder,
      aliases: this.library.aliasesOf(id),
      valid: !findings.some(isError),
      usedBy,
      events,
      manifest,
      findings,
    };
  }
}
