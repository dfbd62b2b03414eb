const primitives: Record<string, string> = {
  ...{ Z: "boolean", B: "byte", C: "char", S: "short", I: "int" },
  ...{ J: "long", F: "float", D: "double", V: "void" },
};
const modifiers = { public: 0x1, private: 0x2, protected: 0x4, abstract: 0x400, static: 0x8, synchronized: 0x20 };

function typesIn(descriptor: string): string[] {
  return Array.from(
    descriptor.matchAll(/(\[*)(?:L(?:[^;]*\/)?([^;]*);|([A-Z]))/g),
    ([, brackets, name, letter]) => (name ?? primitives[letter]) + "[]".repeat(brackets.length),
  );
}

/** "main(String[])" */
export const callOf = (name: string, descriptor: string) => `${name}(${typesIn(descriptor).slice(0, -1).join(", ")})`;

/** "public static void main(String[])" */
export function signatureOf(name: string, descriptor: string, flags: number): string {
  const words = Object.entries(modifiers).flatMap(([word, bit]) => (flags & bit ? word : []));
  return [...words, ...(name.startsWith("<") ? [] : typesIn(descriptor).slice(-1)), callOf(name, descriptor)].join(" ");
}
