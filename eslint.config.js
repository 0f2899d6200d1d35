import js from "@eslint/js";

// tsc knows the browser's names, and reports any other that is undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
