import Type from 'typebox';
import { request, Text } from './request.ts';

export const appRequests = {
  /** Shows the system's file dialog. Null when cancelled; fails on a host without one. */
  'app.pickPath': request({
    kind: Type.Enum(['file', 'folder', 'save']),
    title: Text,
    defaultPath: Type.Optional(Text),
    extensions: Type.Optional(Type.Array(Text)),
  }).returns<string | null>(),
};
