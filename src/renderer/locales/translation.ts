type RussianKeys<Key> = Key extends `${infer Stem}_other` ? `${Stem}_few` | `${Stem}_many` : Key;

/** Every key of the English texts, with Russian's three plural forms in place of English's two. */
export type Russian<English> = {
  [Key in keyof English as RussianKeys<Key>]: English[Key] extends string ? string : Russian<English[Key]>;
};
