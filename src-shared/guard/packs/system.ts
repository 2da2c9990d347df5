import type { Command } from '../actions.ts';
import { has } from '../options.ts';
import { resolvePath, takesWith } from '../paths.ts';
import { ofKind, running, touching, type Pack, type Setting } from '../rule.ts';

const DISK =
  '(?:sd|hd|vd|xvd)[a-z]{1,2}\\d*\\b|nvme\\d|mmcblk\\d|r?disk\\d|md\\d|dm-\\d|loop\\d|mapper/|disk/by-';
const DEVICE = new RegExp(`^/dev/(?:${DISK})`);

const namesDevice = ({ operands }: Command) => operands.some((word) => word.startsWith('/dev/'));

function changesRootOrHome({ operands, cwd }: Command, { folders }: Setting): boolean {
  const { home } = folders;
  return operands.some((operand) => {
    const folder = resolvePath(operand, cwd, home).replace(/\/\.?\*$/, '');
    return takesWith(folder, home) || /^\/(etc|usr|var|bin|lib|boot)$/.test(folder);
  });
}

export const system: Pack = {
  id: 'system',
  title: 'The machine',
  rules: [
    {
      id: 'system.device',
      title: 'Formatting or overwriting a device',
      why: 'This destroys what is on a disk.',
      instead: 'Work on an image file, or ask the user to run it.',
      patterns: [
        touching('write delete', ({ path }) => DEVICE.test(path), { pathCues: [`\\b(?:${DISK})`] }),
        running('mkfs newfs mke2fs mkswap mkdosfs mkntfs pvcreate blkdiscard', '', {
          when: namesDevice,
        }),
        running('wipefs', '', { with: '-a --all -o --offset', without: '-n --no-act' }),
        running('fdisk sfdisk sgdisk gdisk parted', '', {
          without: '-l --list -d --dump -p --print',
          when: (command) => namesDevice(command) && !command.operands.includes('print'),
        }),
        running('cryptsetup', 'luksFormat|erase'),
        running('diskutil', 'erase\\w+|zeroDisk|randomDisk|secureErase|partitionDisk|reformat'),
        running('format-volume clear-disk'),
      ],
      denies: [
        'mkfs.ext4 /dev/sda1',
        'dd if=/dev/zero of=/dev/nvme0n1',
        'cat image.iso > /dev/sdb',
        'wipefs -a /dev/sdb',
      ],
      allows: ['dd if=/dev/zero of=disk.img count=8', 'mkfs.ext4 disk.img', 'fdisk -l /dev/sda'],
    },
    {
      id: 'system.permissions',
      title: 'Changing permissions of the root or home',
      why: 'This changes every file of the system or the home, and cannot be reversed.',
      instead: 'Change only the files or the folder that needs it.',
      patterns: [
        running('chmod chown chgrp', '', { with: '-R --recursive', when: changesRootOrHome }),
      ],
      denies: ['chmod -R 777 /', 'chown -R nobody ~', 'chmod --recursive a+w "$HOME"/*'],
      allows: ['chmod -R u+w src', 'chmod 700 ~', 'chown -R me ~/.npm'],
    },
    {
      id: 'system.shutdown',
      title: 'Shutting down',
      why: 'This stops the machine, and all that runs on it.',
      instead: 'Restart only the service that needs it, or ask the user.',
      patterns: [
        running('shutdown', '', { when: (command) => !has(command, '-c -k --show') }),
        running('reboot halt poweroff stop-computer restart-computer'),
        running('init telinit', '0|6', { cue: 'init.*\\b[06]\\b' }),
        running('systemctl loginctl', 'poweroff|reboot|halt|kexec'),
      ],
      denies: ['shutdown -h now', 'reboot', 'systemctl poweroff', 'init 0'],
      allows: ['shutdown -c', 'systemctl restart nginx', 'last reboot'],
    },
    {
      id: 'system.sudo',
      title: 'Any sudo',
      why: "This runs with more than the user's own rights.",
      instead: 'Do it without them, or ask the user to run it.',
      optional: true,
      patterns: [running('sudo doas pkexec'), running('su', '', { cue: '\\bsu\\b' })],
      denies: ['sudo apt install jq'],
      allows: ['man sudo'],
    },
    {
      id: 'system.unknown',
      title: 'Commands that cannot be known',
      why: 'What this runs is decided only as it runs, so it cannot be checked.',
      instead: 'Write the command out in full.',
      optional: true,
      patterns: [ofKind('unknown', '.')],
      denies: ['$TOOL --all', 'base64 -d payload | sh'],
      allows: ['TOOL=ls; $TOOL', 'echo "$USER"'],
    },
  ],
};
