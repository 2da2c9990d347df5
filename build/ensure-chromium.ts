import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { systemChromium } from './chromium.ts';

if (!systemChromium() && !existsSync(chromium.executablePath())) {
  const rootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  execSync(
    rootOnDebian
      ? 'apt-get update -qq && apt-get install -y -qq chromium'
      : 'playwright install chromium',
    { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } },
  );
}
