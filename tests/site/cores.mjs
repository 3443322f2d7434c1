/** Makes the site's workers believe that the machine has so many cores. */
export const withCores = (context, cores) =>
  context.route(/assets\/full-[\w-]+\.js$/, async (route) => {
    const response = await route.fetch();
    const pretence = `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} });`;
    await route.fulfill({ response, body: pretence + (await response.text()) });
  });
