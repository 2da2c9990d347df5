export const GUARD_PITCH =
  'A guard denies forced pushes, recursive removal, reading secrets and the like, with no code to write. It stops accidents and is no sandbox.';
