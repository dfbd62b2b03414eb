// The one table of JVM instructions (JVMS 6.5), from which lengths, control flow and stack effects are derived.
#pragma once

#include <string_view>

#include "support/types.h"

namespace rebrew {

// V(name, operand format, flow, popped, pushed), in opcode order. Operands are listed from the deepest to the top:
//   I J F D          int, long, float, double
//   L                an initialised reference
//   A                any reference, even to an object whose constructor has not run
//   i j f d b c s a  an array of int, long, float, double, byte or boolean, char, short, references
//   [                any array
//   *                depends on the constant pool or on what the stack holds
#define REBREW_BYTECODES(V)                                                                                            \
    V(nop, None, Next, "", "")                                                                                         \
    V(aconst_null, None, Next, "", "L")                                                                                \
    V(iconst_m1, None, Next, "", "I")                                                                                  \
    V(iconst_0, None, Next, "", "I")                                                                                   \
    V(iconst_1, None, Next, "", "I")                                                                                   \
    V(iconst_2, None, Next, "", "I")                                                                                   \
    V(iconst_3, None, Next, "", "I")                                                                                   \
    V(iconst_4, None, Next, "", "I")                                                                                   \
    V(iconst_5, None, Next, "", "I")                                                                                   \
    V(lconst_0, None, Next, "", "J")                                                                                   \
    V(lconst_1, None, Next, "", "J")                                                                                   \
    V(fconst_0, None, Next, "", "F")                                                                                   \
    V(fconst_1, None, Next, "", "F")                                                                                   \
    V(fconst_2, None, Next, "", "F")                                                                                   \
    V(dconst_0, None, Next, "", "D")                                                                                   \
    V(dconst_1, None, Next, "", "D")                                                                                   \
    V(bipush, Byte, Next, "", "I")                                                                                     \
    V(sipush, Short, Next, "", "I")                                                                                    \
    V(ldc, NarrowConstant, Next, "*", "*")                                                                             \
    V(ldc_w, Constant, Next, "*", "*")                                                                                 \
    V(ldc2_w, Constant, Next, "*", "*")                                                                                \
    V(iload, Local, Next, "", "I")                                                                                     \
    V(lload, Local, Next, "", "J")                                                                                     \
    V(fload, Local, Next, "", "F")                                                                                     \
    V(dload, Local, Next, "", "D")                                                                                     \
    V(aload, Local, Next, "", "A")                                                                                     \
    V(iload_0, None, Next, "", "I")                                                                                    \
    V(iload_1, None, Next, "", "I")                                                                                    \
    V(iload_2, None, Next, "", "I")                                                                                    \
    V(iload_3, None, Next, "", "I")                                                                                    \
    V(lload_0, None, Next, "", "J")                                                                                    \
    V(lload_1, None, Next, "", "J")                                                                                    \
    V(lload_2, None, Next, "", "J")                                                                                    \
    V(lload_3, None, Next, "", "J")                                                                                    \
    V(fload_0, None, Next, "", "F")                                                                                    \
    V(fload_1, None, Next, "", "F")                                                                                    \
    V(fload_2, None, Next, "", "F")                                                                                    \
    V(fload_3, None, Next, "", "F")                                                                                    \
    V(dload_0, None, Next, "", "D")                                                                                    \
    V(dload_1, None, Next, "", "D")                                                                                    \
    V(dload_2, None, Next, "", "D")                                                                                    \
    V(dload_3, None, Next, "", "D")                                                                                    \
    V(aload_0, None, Next, "", "A")                                                                                    \
    V(aload_1, None, Next, "", "A")                                                                                    \
    V(aload_2, None, Next, "", "A")                                                                                    \
    V(aload_3, None, Next, "", "A")                                                                                    \
    V(iaload, None, Next, "iI", "I")                                                                                   \
    V(laload, None, Next, "jI", "J")                                                                                   \
    V(faload, None, Next, "fI", "F")                                                                                   \
    V(daload, None, Next, "dI", "D")                                                                                   \
    V(aaload, None, Next, "aI", "L")                                                                                   \
    V(baload, None, Next, "bI", "I")                                                                                   \
    V(caload, None, Next, "cI", "I")                                                                                   \
    V(saload, None, Next, "sI", "I")                                                                                   \
    V(istore, Local, Next, "I", "")                                                                                    \
    V(lstore, Local, Next, "J", "")                                                                                    \
    V(fstore, Local, Next, "F", "")                                                                                    \
    V(dstore, Local, Next, "D", "")                                                                                    \
    V(astore, Local, Next, "A", "")                                                                                    \
    V(istore_0, None, Next, "I", "")                                                                                   \
    V(istore_1, None, Next, "I", "")                                                                                   \
    V(istore_2, None, Next, "I", "")                                                                                   \
    V(istore_3, None, Next, "I", "")                                                                                   \
    V(lstore_0, None, Next, "J", "")                                                                                   \
    V(lstore_1, None, Next, "J", "")                                                                                   \
    V(lstore_2, None, Next, "J", "")                                                                                   \
    V(lstore_3, None, Next, "J", "")                                                                                   \
    V(fstore_0, None, Next, "F", "")                                                                                   \
    V(fstore_1, None, Next, "F", "")                                                                                   \
    V(fstore_2, None, Next, "F", "")                                                                                   \
    V(fstore_3, None, Next, "F", "")                                                                                   \
    V(dstore_0, None, Next, "D", "")                                                                                   \
    V(dstore_1, None, Next, "D", "")                                                                                   \
    V(dstore_2, None, Next, "D", "")                                                                                   \
    V(dstore_3, None, Next, "D", "")                                                                                   \
    V(astore_0, None, Next, "A", "")                                                                                   \
    V(astore_1, None, Next, "A", "")                                                                                   \
    V(astore_2, None, Next, "A", "")                                                                                   \
    V(astore_3, None, Next, "A", "")                                                                                   \
    V(iastore, None, Next, "iII", "")                                                                                  \
    V(lastore, None, Next, "jIJ", "")                                                                                  \
    V(fastore, None, Next, "fIF", "")                                                                                  \
    V(dastore, None, Next, "dID", "")                                                                                  \
    V(aastore, None, Next, "aIL", "")                                                                                  \
    V(bastore, None, Next, "bII", "")                                                                                  \
    V(castore, None, Next, "cII", "")                                                                                  \
    V(sastore, None, Next, "sII", "")                                                                                  \
    V(pop, None, Next, "*", "*")                                                                                       \
    V(pop2, None, Next, "*", "*")                                                                                      \
    V(dup, None, Next, "*", "*")                                                                                       \
    V(dup_x1, None, Next, "*", "*")                                                                                    \
    V(dup_x2, None, Next, "*", "*")                                                                                    \
    V(dup2, None, Next, "*", "*")                                                                                      \
    V(dup2_x1, None, Next, "*", "*")                                                                                   \
    V(dup2_x2, None, Next, "*", "*")                                                                                   \
    V(swap, None, Next, "*", "*")                                                                                      \
    V(iadd, None, Next, "II", "I")                                                                                     \
    V(ladd, None, Next, "JJ", "J")                                                                                     \
    V(fadd, None, Next, "FF", "F")                                                                                     \
    V(dadd, None, Next, "DD", "D")                                                                                     \
    V(isub, None, Next, "II", "I")                                                                                     \
    V(lsub, None, Next, "JJ", "J")                                                                                     \
    V(fsub, None, Next, "FF", "F")                                                                                     \
    V(dsub, None, Next, "DD", "D")                                                                                     \
    V(imul, None, Next, "II", "I")                                                                                     \
    V(lmul, None, Next, "JJ", "J")                                                                                     \
    V(fmul, None, Next, "FF", "F")                                                                                     \
    V(dmul, None, Next, "DD", "D")                                                                                     \
    V(idiv, None, Next, "II", "I")                                                                                     \
    V(ldiv, None, Next, "JJ", "J")                                                                                     \
    V(fdiv, None, Next, "FF", "F")                                                                                     \
    V(ddiv, None, Next, "DD", "D")                                                                                     \
    V(irem, None, Next, "II", "I")                                                                                     \
    V(lrem, None, Next, "JJ", "J")                                                                                     \
    V(frem, None, Next, "FF", "F")                                                                                     \
    V(drem, None, Next, "DD", "D")                                                                                     \
    V(ineg, None, Next, "I", "I")                                                                                      \
    V(lneg, None, Next, "J", "J")                                                                                      \
    V(fneg, None, Next, "F", "F")                                                                                      \
    V(dneg, None, Next, "D", "D")                                                                                      \
    V(ishl, None, Next, "II", "I")                                                                                     \
    V(lshl, None, Next, "JI", "J")                                                                                     \
    V(ishr, None, Next, "II", "I")                                                                                     \
    V(lshr, None, Next, "JI", "J")                                                                                     \
    V(iushr, None, Next, "II", "I")                                                                                    \
    V(lushr, None, Next, "JI", "J")                                                                                    \
    V(iand, None, Next, "II", "I")                                                                                     \
    V(land, None, Next, "JJ", "J")                                                                                     \
    V(ior, None, Next, "II", "I")                                                                                      \
    V(lor, None, Next, "JJ", "J")                                                                                      \
    V(ixor, None, Next, "II", "I")                                                                                     \
    V(lxor, None, Next, "JJ", "J")                                                                                     \
    V(iinc, Increment, Next, "", "")                                                                                   \
    V(i2l, None, Next, "I", "J")                                                                                       \
    V(i2f, None, Next, "I", "F")                                                                                       \
    V(i2d, None, Next, "I", "D")                                                                                       \
    V(l2i, None, Next, "J", "I")                                                                                       \
    V(l2f, None, Next, "J", "F")                                                                                       \
    V(l2d, None, Next, "J", "D")                                                                                       \
    V(f2i, None, Next, "F", "I")                                                                                       \
    V(f2l, None, Next, "F", "J")                                                                                       \
    V(f2d, None, Next, "F", "D")                                                                                       \
    V(d2i, None, Next, "D", "I")                                                                                       \
    V(d2l, None, Next, "D", "J")                                                                                       \
    V(d2f, None, Next, "D", "F")                                                                                       \
    V(i2b, None, Next, "I", "I")                                                                                       \
    V(i2c, None, Next, "I", "I")                                                                                       \
    V(i2s, None, Next, "I", "I")                                                                                       \
    V(lcmp, None, Next, "JJ", "I")                                                                                     \
    V(fcmpl, None, Next, "FF", "I")                                                                                    \
    V(fcmpg, None, Next, "FF", "I")                                                                                    \
    V(dcmpl, None, Next, "DD", "I")                                                                                    \
    V(dcmpg, None, Next, "DD", "I")                                                                                    \
    V(ifeq, Branch, Branch, "I", "")                                                                                   \
    V(ifne, Branch, Branch, "I", "")                                                                                   \
    V(iflt, Branch, Branch, "I", "")                                                                                   \
    V(ifge, Branch, Branch, "I", "")                                                                                   \
    V(ifgt, Branch, Branch, "I", "")                                                                                   \
    V(ifle, Branch, Branch, "I", "")                                                                                   \
    V(if_icmpeq, Branch, Branch, "II", "")                                                                             \
    V(if_icmpne, Branch, Branch, "II", "")                                                                             \
    V(if_icmplt, Branch, Branch, "II", "")                                                                             \
    V(if_icmpge, Branch, Branch, "II", "")                                                                             \
    V(if_icmpgt, Branch, Branch, "II", "")                                                                             \
    V(if_icmple, Branch, Branch, "II", "")                                                                             \
    V(if_acmpeq, Branch, Branch, "AA", "")                                                                             \
    V(if_acmpne, Branch, Branch, "AA", "")                                                                             \
    V(goto_, Branch, Jump, "", "")                                                                                     \
    V(jsr, Branch, Call, "*", "*")                                                                                     \
    V(ret, Local, Resume, "*", "*")                                                                                    \
    V(tableswitch, TableSwitch, Switch, "I", "")                                                                       \
    V(lookupswitch, LookupSwitch, Switch, "I", "")                                                                     \
    V(ireturn, None, Exit, "I", "")                                                                                    \
    V(lreturn, None, Exit, "J", "")                                                                                    \
    V(freturn, None, Exit, "F", "")                                                                                    \
    V(dreturn, None, Exit, "D", "")                                                                                    \
    V(areturn, None, Exit, "L", "")                                                                                    \
    V(return_, None, Exit, "", "")                                                                                     \
    V(getstatic, Constant, Next, "*", "*")                                                                             \
    V(putstatic, Constant, Next, "*", "*")                                                                             \
    V(getfield, Constant, Next, "*", "*")                                                                              \
    V(putfield, Constant, Next, "*", "*")                                                                              \
    V(invokevirtual, Constant, Next, "*", "*")                                                                         \
    V(invokespecial, Constant, Next, "*", "*")                                                                         \
    V(invokestatic, Constant, Next, "*", "*")                                                                          \
    V(invokeinterface, PaddedConstant, Next, "*", "*")                                                                 \
    V(invokedynamic, PaddedConstant, Next, "*", "*")                                                                   \
    V(new_, Constant, Next, "", "A")                                                                                   \
    V(newarray, Byte, Next, "I", "L")                                                                                  \
    V(anewarray, Constant, Next, "I", "L")                                                                             \
    V(arraylength, None, Next, "[", "I")                                                                               \
    V(athrow, None, Exit, "L", "")                                                                                     \
    V(checkcast, Constant, Next, "L", "L")                                                                             \
    V(instanceof, Constant, Next, "L", "I")                                                                            \
    V(monitorenter, None, Next, "A", "")                                                                               \
    V(monitorexit, None, Next, "A", "")                                                                                \
    V(wide, Wide, Next, "*", "*")                                                                                      \
    V(multianewarray, Dimensions, Next, "*", "*")                                                                      \
    V(ifnull, Branch, Branch, "A", "")                                                                                 \
    V(ifnonnull, Branch, Branch, "A", "")                                                                              \
    V(goto_w, WideBranch, Jump, "", "")                                                                                \
    V(jsr_w, WideBranch, Call, "*", "*")

enum class Opcode : u8 {
#define REBREW_ENUMERATOR(name, ...) name,
    REBREW_BYTECODES(REBREW_ENUMERATOR)
#undef REBREW_ENUMERATOR
};

// What follows the opcode in the code array.
enum class OperandFormat : u8 {
    None,
    Byte,
    Short,
    Local,
    Increment,
    NarrowConstant,
    Constant,
    PaddedConstant,
    Dimensions,
    Branch,
    WideBranch,
    TableSwitch,
    LookupSwitch,
    Wide,
};

// Where control goes after an instruction that throws nothing.
enum class Flow : u8 {
    Next,
    Branch, // to the target or to the next instruction
    Jump,
    Switch,
    Exit,   // returns and athrow
    Call,   // jsr
    Resume, // ret
};

struct OpcodeInfo {
    OperandFormat format;
    Flow flow;
    char popped[4];
    char pushed[2];
};

inline constexpr OpcodeInfo opcodeTable[] = {
#define REBREW_ROW(name, format, flow, popped, pushed) {OperandFormat::format, Flow::flow, popped, pushed},
    REBREW_BYTECODES(REBREW_ROW)
#undef REBREW_ROW
};

inline constexpr unsigned opcodeCount = sizeof opcodeTable / sizeof opcodeTable[0];

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return opcodeTable[static_cast<u8>(opcode)]; }

// The stack slots that a letter of `popped` or `pushed` stands for.
constexpr u32 slotsOfOperand(char letter) { return letter == 'J' || letter == 'D' ? 2 : 1; }

// Related instructions have consecutive opcodes; these three step through such a run.
constexpr bool isBetween(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }
constexpr int operator-(Opcode opcode, Opcode first) { return static_cast<int>(opcode) - static_cast<int>(first); }
constexpr Opcode operator+(Opcode first, int steps) { return static_cast<Opcode>(static_cast<int>(first) + steps); }

// The name that the specification and javap use.
std::string_view mnemonicOf(Opcode opcode);

} // namespace rebrew
