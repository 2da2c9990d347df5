import type { Command } from '../actions.ts';
import { has } from '../options.ts';
import { running, type Pack } from '../rule.ts';

const TERRAFORM = 'terraform tofu terragrunt';
const DOCKER = 'docker podman nerdctl';

const isNoHelp = ({ operands }: Command) => operands.at(-1) !== 'help';

const isNoRead = ({ operands }: Command) =>
  !operands.some((word) => /^(help|list|describe|show|find|search|read)$/.test(word));

export const infra: Pack = {
  id: 'infra',
  title: 'Infrastructure',
  rules: [
    {
      id: 'infra.destroy',
      title: 'Destroying a stack',
      why: 'This destroys real infrastructure, with the data that it holds.',
      instead: 'Show the plan, as with terraform plan -destroy, and let the user apply it.',
      patterns: [
        running(TERRAFORM, 'destroy'),
        running(TERRAFORM, 'apply', { with: '-destroy --destroy' }),
        running(TERRAFORM, 'state|workspace rm|delete'),
        running('terragrunt', 'run|run-all ** destroy'),
        running('pulumi', 'destroy|down|dn', { without: '--preview-only' }),
        running('pulumi', 'stack|state rm|delete'),
        running('cdk cdktf', 'destroy'),
      ],
      denies: [
        'terraform destroy',
        'terraform -chdir=prod apply -destroy -auto-approve',
        'tofu state rm module.db',
        'pulumi -C infra destroy --yes',
      ],
      allows: ['terraform plan -destroy', 'terraform apply', 'pulumi destroy --preview-only'],
    },
    {
      id: 'infra.kubernetes',
      title: 'Deleting from a cluster',
      why: 'This deletes live resources from a cluster.',
      instead: 'Show what would go with --dry-run, and let the user run it.',
      patterns: [
        running('kubectl oc', 'delete'),
        running('kubectl oc', 'replace|apply', { with: '--force --prune', cue: '--force|--prune' }),
        running('helm', 'uninstall|delete|del|un'),
        running('eksctl', 'delete'),
      ],
      denies: [
        'kubectl delete namespace shop',
        'kubectl -n shop delete deploy api',
        'helm uninstall api',
      ],
      allows: [
        'kubectl delete pod api --dry-run=client',
        'kubectl auth can-i delete pods',
        'helm list',
      ],
    },
    {
      id: 'infra.cloud',
      title: 'Deleting in AWS, Google Cloud or Azure',
      why: 'This deletes cloud resources or stored data.',
      instead: 'List or describe them, and let the user delete them.',
      patterns: [
        running('aws', 's3 rm|rb', { when: isNoHelp }),
        running('aws', 's3 sync', { with: '--delete', cue: '--delete' }),
        running('aws', '\\S+ (batch-)?(delete|terminate|purge|deregister)(-\\S+)?', {
          when: (command) => isNoHelp(command) && command.operands[1] !== 'delete-message',
          cue: 'aws.*(?:delete|terminate|purge|deregister)',
        }),
        running('aws', 'kms schedule-key-deletion'),
        running('gcloud az', '** delete|delete-batch|destroy|purge', { when: isNoRead }),
        running('gcloud az', '** storage ** rm|remove'),
        running('gsutil', 'rm|rb'),
        running('gsutil', 'rsync', {
          when: (command) => has(command, '-d') && !has(command, '-n'),
        }),
        running('bq', 'rm'),
      ],
      denies: [
        'aws s3 rm s3://assets --recursive',
        'aws --profile prod ec2 terminate-instances --instance-ids i-1',
        'aws rds delete-db-instance --db-instance-identifier shop',
        'gcloud compute instances delete web',
        'gsutil -m rm -r gs://assets',
        'az group delete -n shop --yes',
      ],
      allows: [
        'aws s3 ls s3://assets',
        'aws s3 rm s3://assets --recursive --dryrun',
        'aws ec2 terminate-instances --instance-ids i-1 --dry-run',
        'gcloud compute instances list',
        'az group show -n delete',
      ],
    },
    {
      id: 'infra.docker',
      title: "Removing Docker's volumes",
      why: 'Volumes hold data, and a system prune takes from every project on the machine.',
      instead: 'Stop or remove the containers and keep the volumes, as docker compose down does.',
      patterns: [
        running(DOCKER, 'volume rm|remove|prune'),
        running(DOCKER, 'system prune|reset'),
        running(DOCKER, 'compose down|rm', { with: '-v --volumes' }),
        running('docker-compose podman-compose', 'down|rm', { with: '-v --volumes' }),
      ],
      denies: [
        'docker volume rm pgdata',
        'docker system prune -af',
        'docker compose -f dev.yml down -v',
      ],
      allows: ['docker compose down', 'docker volume ls', 'docker run --rm -v data:/data image'],
    },
  ],
};
