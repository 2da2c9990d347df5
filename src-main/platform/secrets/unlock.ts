import type { App } from '../app/app.ts';
import { messageOf } from '#shared/errors.ts';
import type { Finding } from '#shared/hooks/findings.ts';
import { keychain } from './keychain.ts';
import { dataMask, type SecretValues } from './mask.ts';
import { listSecrets, type SecretEntry } from './store.ts';

interface Grantee {
  id: string;
  folder: string;
}

export interface UnlockedSecrets {
  /** For a worker, which makes its own mask with `dataMask`. */
  values: SecretValues;
  /** A copy of a trace, receipt or case with every stored value hidden, whichever hook printed it. */
  mask<Data>(data: Data): Data;
  envFor(hook: Grantee): Record<string, string>;
  /** One for each secret that this hook should get and cannot. */
  warningsFor(hook: Grantee): Finding[];
}

async function readValues(secrets: SecretEntry[]): Promise<[SecretValues, problem?: string]> {
  const values: SecretValues = new Map();
  try {
    for (const { name } of secrets) {
      const value = await keychain.get(name);
      if (value !== null) values.set(name, value);
    }
    return [values];
  } catch (error) {
    return [values, messageOf(error)];
  }
}

/** A keychain may prompt at every read, so the values are cached until the secrets change. */
const lastReading = (): { index?: string; secrets?: UnlockedSecrets } => ({});

/** With no secrets stored, the keychain is not touched. */
export async function unlockSecrets(app: App): Promise<UnlockedSecrets> {
  const entries = await listSecrets(app);
  const index = JSON.stringify(entries);
  const last = app.use(lastReading);
  if (last.secrets && last.index === index) return last.secrets;

  const [values, problem = 'The keychain no longer holds it; store it again.'] =
    await readValues(entries);
  const granted = ({ folder }: Grantee) =>
    entries.filter(({ folders }) => folders.includes(folder)).map(({ name }) => name);
  const secrets: UnlockedSecrets = {
    values,
    mask: dataMask(values),
    envFor: (hook) =>
      Object.fromEntries([...values].filter(([name]) => granted(hook).includes(name))),
    warningsFor: (hook) =>
      granted(hook)
        .filter((name) => !values.has(name))
        .map((name) => ({
          severity: 'warning',
          code: 'secret_unavailable',
          hook: hook.id,
          message: `The hook does not get the secret ${name}. ${problem}`,
        })),
  };
  if (values.size === entries.length) Object.assign(last, { index, secrets });
  return secrets;
}
