// What a browser that is too old for the site shows in place of a blank page.

const MESSAGE =
  "This browser is too old for Hidden Bits. It needs Chrome or Edge 117, Firefox 121, or Safari or iOS 16.4, or anything later.";

/** The smallest WebAssembly module that has a SIMD type: a function that takes a v128. */
const SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

/** A classic script in old syntax, since such a browser cannot even parse the others. */
export const OLD_BROWSER_NOTICE = `<script>
try {
  var isNewEnough = WebAssembly.validate(new Uint8Array([${SIMD_MODULE}])) && CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows", "subgrid");
} catch (error) {}
if (!isNewEnough) document.body.insertAdjacentHTML("afterbegin", '<p role="alert" style="position: relative; z-index: 99; margin: 0; padding: 1em; background: #fde8e6; color: #000; font: 1.1em sans-serif">${MESSAGE}</p>');
</script>`;
