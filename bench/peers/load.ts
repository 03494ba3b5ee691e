/** Imports a peer by a name that the compiler does not follow, so that the types check where none is installed. */
export function load<Module>(name: string): Promise<Module> {
  return import(name) as Promise<Module>;
}
