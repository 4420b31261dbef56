// ESLint runs from the project's root, so that it also sees the stepper in crates/pictures.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist/", "**/target/"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { languageOptions: { globals: globals.browser } },
  { files: ["web/*.js", "web/tests/**"], languageOptions: { globals: globals.node } },
];
