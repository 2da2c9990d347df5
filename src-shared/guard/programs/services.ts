import type { Command } from '../actions.ts';
import { names, programName, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import { readsAnyOf, type Programs } from './program.ts';

export const SQL_CLIENTS = `psql pgcli mysql mariadb mycli sqlite litecli duckdb sqlcmd sqlplus
  clickhouse clickhouse-client cockroach cqlsh usql snowsql bq turso wrangler`;
export const MONGO_CLIENTS = 'mongosh mongo';
export const REDIS_CLIENTS = 'redis-cli valkey-cli keydb-cli';

const DATABASE_PROGRAMS = `${SQL_CLIENTS} ${MONGO_CLIENTS} ${REDIS_CLIENTS} dropdb mysqladmin`;

/** A container's files are its own, but a database in one is often the real one. */
function container({ args, operands, input }: Command, scope: Scope): void {
  if (!operands.slice(0, 2).includes('exec')) return readsAnyOf(args, scope);
  const isClient = (word = '') => names(DATABASE_PROGRAMS).includes(programName(word));
  const client = args.findLastIndex((arg) => isClient(arg));
  const shellText = args.find((arg) => arg.includes(' ') && isClient(arg.split(' ')[0]));
  if (shellText !== undefined) scope.startShell('bash', shellText, input);
  else if (client >= 0) scope.start(args.slice(client), input);
}

const COMPOSE_OPTIONS = '-f --file -p --project-name --profile --project-directory --env-file';
const KUBE_OPTIONS = `-n --namespace --context --kube-context --kubeconfig --cluster --user -s
  --server --token --as -v -l --selector -o --output -f --filename --request-timeout`;

/** Clients of clouds, clusters, databases and forges. Rules need their operands told from values. */
export const SERVICE_CLIENTS: Programs = {
  'docker podman nerdctl': {
    valued: '-H --host -c --context --config -l --log-level',
    subcommands: { compose: COMPOSE_OPTIONS },
    act: container,
  },
  'docker-compose podman-compose': { valued: COMPOSE_OPTIONS, subcommands: {}, act: container },
  'kubectl oc': { valued: KUBE_OPTIONS, shortHelp: true, act: container },
  helm: { valued: KUBE_OPTIONS, shortHelp: true },
  'terraform tofu terragrunt': {
    wholeWords: true,
    valued: '--working-dir --terragrunt-working-dir',
    subcommands: {},
    shortHelp: true,
  },
  pulumi: { valued: '-C --cwd -s --stack --color -v', shortHelp: true },
  aws: {
    valued: `--profile --region --output --endpoint-url --query --color --ca-bundle
      --cli-read-timeout --cli-connect-timeout`,
  },
  gcloud: {
    valued: '--project --account --configuration --filter --format --zone --region',
    shortHelp: true,
  },
  gsutil: { valued: '-o -h -u -i' },
  az: {
    valued: '-n --name -g --resource-group --subscription --query -o --output',
    shortHelp: true,
  },
  'gh glab': {
    valued: `-R --repo -X --method -t --title -b --body -n --notes -m --message -d --description
      -F --body-file -f --env-file -H --header -q --jq -S --search`,
    act: (command, scope) => {
      const attaches = /^(gist|release)$/.test(command.operands[0] ?? '');
      if (attaches) readsAnyOf(command.operands, scope);
      readsAnyOf(valuesOf(command, '-F --body-file -f --env-file'), scope);
    },
  },
  [REDIS_CLIENTS]: { valued: '-h -p -a -n -u -s -r -i --user --pass --pattern --cacert --key' },
  'psql pgcli': { valued: '-c --command -d -h -p -U -f -v -o' },
  'mysql mariadb mycli mysqladmin': { valued: '-e --execute -h -P -u -D -S' },
  sqlcmd: { valued: '-Q -q -S -U -P -d -i' },
  'mvn mvnw gradle gradlew': { wholeWords: true, valued: '-x -pl -f -P -s -p' },
  openssl: {
    wholeWords: true,
    act: ({ args }, scope) => {
      const showsOnlyCertificates = /^(x509|verify|crl|s_client|s_server)$/.test(args[0] ?? '');
      if (!showsOnlyCertificates) readsAnyOf(args, scope);
    },
  },
  systemctl: { valued: '-H --host -M --machine' },
  'hookbench raw': { valued: '--config --agent --hook', act: () => {} },
};
