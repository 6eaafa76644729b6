import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["testdata/", "dist/", ".scratch/", "**/gen/", "examples/dashboard/public/"] },
  js.configs.recommended,
  typescript.configs.strict,
);
