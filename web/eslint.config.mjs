import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // These are joined into one script, so it is tsc that knows which names exist.
    files: ["{shared,player,lab}/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // A test hands some of its functions to the page.
    files: ["tests/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
