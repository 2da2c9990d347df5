import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';

const { cwd, run } = await json(process.stdin);
const title = `Raw: ${basename(cwd)}`;
const body = `The turn has ended (${run.status}).`;

// The text travels as arguments or variables, never as code, so a folder's name cannot run anything.
const NOTIFIERS = {
  darwin: [
    'osascript',
    '-e',
    'on run argv',
    '-e',
    'display notification (item 2 of argv) with title (item 1 of argv)',
    '-e',
    'end run',
    title,
    body,
  ],
  win32: [
    'powershell',
    '-NoProfile',
    '-Command',
    `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
     $icon = New-Object System.Windows.Forms.NotifyIcon
     $icon.Icon = [System.Drawing.SystemIcons]::Information
     $icon.Visible = $true
     $icon.ShowBalloonTip(3000, $env:NOTICE_TITLE, $env:NOTICE_BODY, 'Info')`,
  ],
};
const [program, ...args] = NOTIFIERS[process.platform] ?? ['notify-send', title, body];

const env = { ...process.env, NOTICE_TITLE: title, NOTICE_BODY: body };
const { status } = spawnSync(program, args, { env, stdio: 'ignore', timeout: 4000 });
if (status !== 0) {
  console.log(
    JSON.stringify({ message: `No notification was shown: ${program} is missing or failed.` }),
  );
}
