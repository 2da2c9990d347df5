import { getContext, setContext } from 'svelte';

interface ControlAttributes {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
}

const FIELD = Symbol('field');

export function provideField(attributes: () => ControlAttributes): void {
  setContext(FIELD, attributes);
}

/** The attributes that tie a control to the label, hint and error of the `Field` around it. */
export function useField(): () => ControlAttributes {
  return getContext<(() => ControlAttributes) | undefined>(FIELD) ?? (() => ({}));
}
