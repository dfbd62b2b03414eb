import { formatVersion, type Project, readProject } from "./project.ts";

/** The build fills in the files' texts from demo-site/examples/index.json. */
interface Example {
  id: string;
  group: string;
  name: string;
  files: { name: string; text: string }[];
}

let examples: Promise<Example[]> | undefined;

export function listExamples(): Promise<Example[]> {
  examples ??= fetch("examples.json").then((response) => response.json());
  return examples;
}

export async function loadExample(id: string): Promise<Project> {
  const example = (await listExamples()).find((candidate) => candidate.id === id);
  if (!example) {
    throw new Error(`There is no example called "${id}".`);
  }
  return readProject({ ...example, version: formatVersion, args: "" }, []);
}
