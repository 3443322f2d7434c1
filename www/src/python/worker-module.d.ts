/** plugins/python-worker.ts makes this module. */
declare module "virtual:python-worker" {
  const script: string;
  export default script;
}
