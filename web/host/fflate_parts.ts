// For compression.ts. What is required is bundled whole, so this names the parts that are used.
export { gunzipSync, unzipSync } from "fflate";
