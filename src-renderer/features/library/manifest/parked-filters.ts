/** An event's `match` and `when`, as key and value. */
export type Filters = [key: string, value: unknown][];

/**
 * The filters of events that were changed to a kind that may have none, by the events' places.
 * They hold only for the list of event names that they were parked under, so that after a change
 * in the JSON no event gets another's filters.
 */
export interface ParkedFilters {
  names: string;
  byPlace: (Filters | undefined)[];
}
