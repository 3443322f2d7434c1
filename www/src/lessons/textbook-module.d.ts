/** plugins/textbook.ts makes this module. */
declare module "virtual:textbook" {
  const functions: Record<string, { file: string; code: string }>;
  export default functions;
}
