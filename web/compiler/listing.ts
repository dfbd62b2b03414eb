import type { DistLocation } from "../host/dist_location.ts";
import { toBytes } from "../run.ts";
import { floatingText } from "./number_text.ts";
import { withServer } from "./server.ts";

export interface Constant {
  readonly index: number;
  /** As JVMS 4.4 names it, such as "Methodref". */
  readonly kind: string;
  /** The entries that it is made of. */
  readonly references: readonly number[];
  /** Its value, with those entries written out. */
  readonly text: string;
}

export interface Instruction {
  readonly offset: number;
  /** -1 if the class does not say. */
  readonly line: number;
  readonly mnemonic: string;
  readonly operands: string;
  /** The index of the constant that it names. */
  readonly constant?: number;
}

export interface Member {
  readonly name: string;
  readonly descriptor: string;
  /** The access flags of JVMS 4.5 and 4.6. */
  readonly flags: number;
}

export interface Method extends Member {
  readonly maxStack: number;
  readonly maxLocals: number;
  readonly instructions: readonly Instruction[];
  /** One without a `type` catches everything. */
  readonly handlers: readonly { start: number; end: number; target: number; type?: string }[];
}

export interface ClassListing {
  readonly name: string;
  readonly superName: string;
  readonly interfaces: readonly string[];
  readonly flags: number;
  /** The major version. */
  readonly version: number;
  readonly sourceFile: string;
  readonly constants: readonly Constant[];
  readonly fields: readonly Member[];
  readonly methods: readonly Method[];
}

/** As vm/inspection/class_listing.cpp writes it. */
interface RawConstant {
  index: number;
  tag: number;
  references?: number[];
  text?: string;
  bits?: string;
  /** A method handle's kind, or the index of a bootstrap method. */
  detail?: number;
}

const kindsByTag =
  `- Utf8 - Integer Float Long Double Class String Fieldref Methodref InterfaceMethodref NameAndType - -
  MethodHandle MethodType Dynamic InvokeDynamic Module Package`.split(/\s+/);
const handleKinds = `- getField getStatic putField putStatic invokeVirtual invokeStatic invokeSpecial newInvokeSpecial
  invokeInterface`.split(/\s+/);

/** `disassemble`, for a dist/ folder at `base`. */
export async function disassembleFrom(
  base: DistLocation,
  classFile: ArrayBuffer | ArrayBufferView,
): Promise<ClassListing> {
  const bytes = toBytes(classFile, "a class file");
  const listing = JSON.parse((await withServer(base, (server) => server.ask(["list", bytes]))).text());
  const pool = new Map((listing.constants as RawConstant[]).map((constant) => [constant.index, constant]));
  const textOf = ({ tag, references = [], text, bits, detail = 0 }: RawConstant): string => {
    const kind = kindsByTag[tag];
    const parts = references.map((index) => textOf(pool.get(index) as RawConstant));
    if (bits !== undefined) {
      return kind === "Float" || kind === "Double" ? floatingText(bits, kind === "Float") : bits;
    }
    if (kind === "MethodHandle") {
      return `REF_${handleKinds[detail]} ${parts[0]}`;
    }
    return text ?? (kind.endsWith("Dynamic") ? `#${detail}:${parts[0]}` : parts.join(kind.endsWith("ref") ? "." : ":"));
  };
  const constants = [...pool.values()].map((raw) => ({
    index: raw.index,
    kind: kindsByTag[raw.tag],
    references: raw.references ?? [],
    text: textOf(raw),
  }));
  return { ...listing, constants };
}
