import Type from 'typebox';
import type { ReceiptDetail, ReceiptRow } from '../receipts/timeline.ts';
import { request } from './request.ts';

export const receiptsRequests = {
  /** Each hook's newest receipt. It reads one row a hook, however many receipts there are. */
  'receipts.latest': request({}).returns<{ receipts: ReceiptRow[] }>(),
  /** One receipt, with its call's full arguments where they could be rebuilt. */
  'receipts.detail': request({ key: Type.Integer() }).returns<ReceiptDetail>(),
};
