import { json } from 'node:stream/consumers';

const SECRETS = {
  'a private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  'an AWS access key': /\b(AKIA|ASIA)[A-Z0-9]{16}\b/,
  'a GitHub token': /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{22})/,
  'a GitLab token': /\bglpat-[\w-]{20}/,
  'a Slack token': /\bxox[abprs]-[A-Za-z0-9-]{10}/,
  'a Stripe key': /\b[sr]k_live_[A-Za-z0-9]{16}/,
  'a Google API key': /\bAIza[\w-]{35}/,
  'an npm token': /\bnpm_[A-Za-z0-9]{36}/,
  'a model API key': /(?<![\w-])sk-(?=[\w-]{0,60}\d)[\w-]{32}/,
  'a password in a URL': /:\/\/[^\s:/@]{1,100}:[^\s/@$<{*]{6,200}@/,
};

const { input } = await json(process.stdin);
const prompt = typeof input === 'string' ? input : JSON.stringify(input);
const found = Object.keys(SECRETS).filter((kind) => SECRETS[kind].test(prompt));

if (found.length) {
  // The reason is stored in Raw's history, so it names the kind of secret and never its value.
  const reason = `The prompt seems to hold ${found.join(' and ')}. Take it out and send it again.`;
  console.log(JSON.stringify({ decision: 'deny', reason }));
}
