/** plugins/python-worker.ts makes this module. */
declare module "virtual:python-worker" {
  const address: string;
  export default address;
}
