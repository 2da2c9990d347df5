import Type, { type TObject, type TProperties } from 'typebox';

export interface Request<Input extends TObject, Output> {
  input: Input;
  /** Carries the type of the answer; never set. */
  output?: () => Output;
}

/** An object schema that refuses unknown keys. */
export function closed<Fields extends TProperties>(fields: Fields): TObject<Fields> {
  return Type.Object(fields, { additionalProperties: false });
}

/** Declares a request: `request({ id: Type.String() }).returns<Hook>()`. */
export function request<Fields extends TProperties>(fields: Fields) {
  return {
    returns: <Output>(): Request<TObject<Fields>, Output> => ({ input: closed(fields) }),
  };
}

export const Text = Type.String({ minLength: 1 });
export const AnyObject = Type.Unsafe<Record<string, unknown>>({ type: 'object' });
