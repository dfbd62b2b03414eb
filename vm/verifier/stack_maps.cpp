#include "verifier/stack_maps.h"

#include <algorithm>

#include "classfile/byte_reader.h"

namespace rebrew::verifier {
namespace {

// The first frame_type of each form.
constexpr u8 sameLocalsOneItem = 64;
constexpr u8 reserved = 128;
constexpr u8 sameLocalsOneItemExtended = 247;
constexpr u8 sameExtended = 251;
constexpr u8 full = 255;

class StackMapReader {
public:
    StackMapReader(Proof& proof, const MethodInfo& method, const Structure& structure, Bytes table)
        : proof_(proof), method_(method), structure_(structure), reader_(table) {}

    std::vector<StackMap> read(Frame frame) {
        std::vector<StackMap> maps;
        for (u32 count = reader_.read16(); count > 0 && proof_.spend(stepsToKeep(frame, method_)); count--) {
            const u32 delta = readFrame(frame);
            const u32 offset = maps.empty() ? delta : maps.back().offset + delta + 1;
            if (frame.locals.size() > method_.maxLocals || frame.stack.size() > method_.maxStack) {
                fail("bad type array size");
            }
            if (reader_.overran()) {
                break;
            }
            if (!structure_.isInstruction(offset)) {
                proof_.fail({"StackMapTable error: bad offset"}, "Invalid stackmap specification.");
            }
            maps.push_back({offset, frame});
        }
        if (!reader_.endedExactly()) {
            fail("wrong attribute size");
        }
        return maps;
    }

private:
    void fail(std::string_view problem) {
        proof_.failFormat(
            {"StackMapTable format error: ", reader_.overran() ? "access beyond the end of attribute" : problem});
    }

    // Turns the previous frame into the next, and gives its offset_delta.
    u32 readFrame(Frame& frame) {
        const u8 form = reader_.read8();
        const u32 delta = form < reserved ? form % sameLocalsOneItem : reader_.read16();
        frame.stack.clear();
        if (form >= reserved && form < sameLocalsOneItemExtended) {
            fail("reserved frame type");
        } else if (form >= sameLocalsOneItem && form <= sameLocalsOneItemExtended) {
            readTypes(frame, frame.stack, 1);
        } else if (form == full) {
            frame = {};
            readTypes(frame, frame.locals, reader_.read16());
            readTypes(frame, frame.stack, reader_.read16());
        } else if (form > sameExtended) {
            readTypes(frame, frame.locals, form - sameExtended);
        } else if (form > sameLocalsOneItemExtended && form < sameExtended) {
            chop(frame, sameExtended - form);
        }
        return delta;
    }

    void chop(Frame& frame, u32 count) {
        std::vector<Type>& locals = frame.locals;
        for (; count > 0; count--) {
            if (locals.empty()) {
                return fail("bad type array size");
            }
            locals.resize(locals.size() - (locals.back() == Type::Half ? 2 : 1));
        }
        frame.thisIsUninitialized = std::find(locals.begin(), locals.end(), Type::UninitializedThis) != locals.end();
    }

    void readTypes(Frame& frame, std::vector<Type>& slots, u32 count) {
        for (; count > 0 && !reader_.overran() && proof_.spend(1); count--) {
            const Type type = readType();
            frame.thisIsUninitialized |= type == Type::UninitializedThis;
            appendSlots(slots, type);
        }
    }

    Type readType() {
        constexpr Type simple[] = {
            Type::Top, Type::Int, Type::Float, Type::Double, Type::Long, Type::Null, Type::UninitializedThis};
        constexpr u8 object = 7;
        constexpr u8 uninitialized = 8;
        const u8 tag = reader_.read8();
        if (tag < object) {
            return simple[tag];
        }
        if (tag > uninitialized) {
            fail("bad verification type");
            return Type::Top;
        }
        const u16 operand = reader_.read16();
        if (tag == object && proof_.file.pool.tag(operand) == ConstantTag::Class) {
            return proof_.typeOfClass(operand);
        }
        if (tag == uninitialized && structure_.isInstruction(operand) &&
            Bytecode(method_.bytecode, operand).opcode() == Opcode::new_) {
            return {Type::Uninitialized, operand};
        }
        fail(tag == object ? "bad class index" : "bad offset for Uninitialized");
        return Type::Top;
    }

    Proof& proof_;
    const MethodInfo& method_;
    const Structure& structure_;
    ByteReader reader_;
};

} // namespace

size_t stepsToKeep(const Frame& frame, const MethodInfo& method) {
    return 32 + (4 * frame.size()) + ((size_t{method.maxLocals} + method.maxStack) / 4);
}

std::vector<StackMap> readStackMaps(Proof& proof, const MethodInfo& method, const Structure& structure,
                                    const Frame& entry) {
    const Bytes table = method.codeAttributes.find(proof.file.pool, "StackMapTable").value_or(Bytes());
    return table.empty() ? std::vector<StackMap>() : StackMapReader(proof, method, structure, table).read(entry);
}

} // namespace rebrew::verifier
