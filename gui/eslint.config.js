import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { fileURLToPath } from "node:url";
import typescript from "typescript-eslint";

const asText = "Program text must stay text: build elements with dom.ts.";

export default defineConfig(
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
    },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: asText })),
      ],
    },
  },
  {
    files: ["**/*.js"],
    ignores: ["**/page.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  // The scripts that diagrams and reports embed; scripts/lint checks them from the top of the repository.
  { files: ["**/page.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
);
