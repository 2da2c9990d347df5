/** The part of JSON Schema in which Raw's requests and built-in tools are described. */
export type Schema = {
  type?: 'string' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: (string | number | boolean)[];
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
};

export const string: Schema = { type: 'string' };
export const integer: Schema = { type: 'integer' };
export const boolean: Schema = { type: 'boolean' };
export const nonEmpty: Schema = { ...string, minLength: 1 };

export function integerIn(minimum: number, maximum = Number.MAX_SAFE_INTEGER): Schema {
  return { ...integer, minimum, maximum };
}

export function oneOf(...words: string[]): Schema {
  return { ...string, enum: words };
}

export function array(items: Schema): Schema {
  return { type: 'array', items };
}

export function object<Key extends string>(
  properties: Record<Key, Schema>,
  ...required: NoInfer<Key>[]
): Schema {
  return { type: 'object', properties, required };
}
