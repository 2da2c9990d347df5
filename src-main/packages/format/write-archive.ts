import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { INVENTORY_FILE, PACKAGE_LIMITS } from '#shared/packages/manifest.ts';
import { checkLimits, modeOf, tooLarge, type PackageFiles } from './files.ts';
import { writeInventory } from './inventory.ts';

/** 1980-01-01 00:00 as ZIP stores it. A `Date` would pass through the local time zone. */
const DOS_EPOCH = 0x0021_0000;

/** The same bytes that Raw packs from these files. */
export async function writeArchive(files: PackageFiles, signal?: AbortSignal): Promise<Buffer> {
  const entries = [...files];
  entries.push([INVENTORY_FILE, { bytes: writeInventory(files), executable: false }]);
  entries.sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));

  checkLimits(entries);

  const writer = new ZipWriter(new Uint8ArrayWriter(), {
    level: 0,
    extendedTimestamp: false,
    rawLastModDate: DOS_EPOCH,
    useWebWorkers: false,
  });
  for (const [path, file] of entries) {
    signal?.throwIfAborted();
    await writer.add(path, new Uint8ArrayReader(file.bytes), { unixMode: modeOf(file) });
  }
  const { buffer, byteOffset, length } = await writer.close();
  if (length > PACKAGE_LIMITS.totalBytes) throw tooLarge('Its archive', PACKAGE_LIMITS.totalBytes);
  return Buffer.from(buffer, byteOffset, length);
}
