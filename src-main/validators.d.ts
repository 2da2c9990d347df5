declare module 'virtual:validators/requests' {
  const validators: Record<import('#shared/ipc/table.ts').Channel, import('ajv').ValidateFunction>;
  export default validators;
}

declare module 'virtual:validators/documents' {
  type Documents = typeof import('#shared/ipc/documents.ts').documents;
  const validators: {
    [Name in keyof Documents]: import('ajv').ValidateFunction<
      import('typebox').Static<Documents[Name]>
    >;
  };
  export default validators;
}
