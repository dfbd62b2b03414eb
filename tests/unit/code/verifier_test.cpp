#include <gtest/gtest.h>

#include <random>

#include "classfile/bytecode.h"
#include "code/pipeline.h"
#include "code/test_class.h"

namespace rebrew::testing {
namespace {

using enum Opcode;

bool isAccepted(const TestClass& sample) {
    const Outcome outcome = runPipeline(sample.bytes());
    EXPECT_EQ(outcome.inconsistency, "");
    return !outcome.refusal;
}

TEST(Verifier, NeedsStackMapsFromVersion51) {
    const auto branching = [](u16 major, std::vector<u8> stackMaps) {
        return isAccepted({.majorVersion = major,
                           .instructions = code({iconst_0, ifeq, 0, 3, return_}),
                           .stackMaps = std::move(stackMaps)});
    };
    EXPECT_TRUE(branching(version::Java6, {}));
    EXPECT_FALSE(branching(version::Java7, {}));
    EXPECT_TRUE(branching(version::Java7, {0, 1, 4}));
    EXPECT_FALSE(branching(version::Java7, {0, 1, 3}));
}

TEST(Verifier, GoesOnAfterWaitingForAClass) {
    struct SlowHierarchy final : ClassHierarchy {
        int questions = 0;
        Answer verdict = Answer::NotYet;

        Answer isInterface(std::string_view /*name*/) override { return Answer::No; }
        Answer isSubclass(std::string_view name, std::string_view superName) override {
            EXPECT_EQ(name, "Child");
            EXPECT_EQ(superName, "Parent");
            questions++;
            return verdict;
        }
        bool isProtectedElsewhere(std::string_view /*className*/, NameAndType /*member*/) override { return false; }
    };
    const TestClass sample{.descriptor = "(LChild;)LParent;", .instructions = code({aload_0, areturn})};
    const auto file = parseClassFile(sample.bytes(), {});
    for (const Answer verdict : {Answer::Yes, Answer::No}) {
        SlowHierarchy hierarchy;
        Verification verification(**file, "Sample");
        EXPECT_EQ(verification.run(hierarchy), Answer::NotYet);
        hierarchy.verdict = verdict;
        EXPECT_EQ(verification.run(hierarchy), verdict);
        EXPECT_EQ(hierarchy.questions, 2);
    }
}

// Each level calls the next twice, so inlining them all would take 2^40 copies.
TEST(Verifier, RefusesSubroutinesThatGrowWithoutBound) {
    TestClass sample{.maxLocals = 50, .instructions = code({jsr, 0, 4, return_})};
    constexpr int levels = 40;
    for (int level = 0; level < levels; level++) {
        sample.instructions.append_range(code({astore, level, jsr, 0, 8, jsr, 0, 5, ret, level}));
    }
    sample.instructions.append_range(code({astore, levels, ret, levels}));
    const Outcome outcome = runPipeline(sample.bytes());
    ASSERT_TRUE(outcome.refusal);
    EXPECT_EQ(outcome.refusal->errorClass, "java/lang/VerifyError");
}

// Grows a method by putting random instructions wherever the verifier still accepts the result.
class Grower {
public:
    explicit Grower(u32 seed) : random_(seed) {}

    TestClass grow() {
        TestClass sample{.descriptor = "(IJLjava/lang/Object;F)V", .maxLocals = localCount};
        sample.instructions.assign(cellCount * cellBytes, static_cast<u8>(nop));
        sample.instructions.push_back(static_cast<u8>(return_));
        for (int attempt = 0; attempt < 400; attempt++) {
            TestClass changed = sample;
            change(changed);
            if (isAccepted(changed)) {
                sample = std::move(changed);
            }
        }
        return sample;
    }

private:
    // Every instruction has a cell of its own, so that jumps stay on their targets.
    static constexpr int cellBytes = 3;
    static constexpr int cellCount = 24;
    static constexpr int localCount = 6;

    int below(int bound) { return static_cast<int>(random_() % bound); }
    u16 anyCell() { return static_cast<u16>(below(cellCount) * cellBytes); }

    void change(TestClass& sample) {
        if (below(20) == 0) {
            sample.handlers.push_back({anyCell(), anyCell(), anyCell(), 0});
            return;
        }
        const int offset = anyCell();
        std::ranges::copy(instructionAt(offset), sample.instructions.begin() + offset);
    }

    CodeBytes instructionAt(int offset) {
        const auto opcode = static_cast<Opcode>(below(opcodeCount));
        const int distance = anyCell() - offset;
        switch (infoOf(opcode).format) {
        case OperandFormat::None: return code({opcode, nop, nop});
        case OperandFormat::Local: return code({opcode, below(localCount), nop});
        case OperandFormat::Increment: return code({opcode, below(localCount), 1});
        case OperandFormat::Branch: return code({opcode, distance >> 8, distance});
        case OperandFormat::Constant: return code({opcode, 0, below(constant::Count)});
        default: return code({ldc, constant::Text, nop});
        }
    }

    std::mt19937 random_;
};

TEST(Verifier, AcceptsOnlyCodeWhoseSlotsHoldWhatItReads) {
    int instructions = 0;
    for (u32 seed = 0; seed < 40 && !HasFailure(); seed++) {
        SCOPED_TRACE(seed);
        const TestClass sample = Grower(seed).grow();
        for (const Bytecode& bytecode : Bytecodes(sample.instructions)) {
            instructions += bytecode.opcode() != nop ? 1 : 0;
        }
    }
    EXPECT_GT(instructions, 400);
}

} // namespace
} // namespace rebrew::testing
