#include <gtest/gtest.h>

#include <random>

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "code/pipeline.h"
#include "code/test_class.h"

namespace rebrew::testing {
namespace {

using enum Opcode;

constexpr std::string_view formatError = "java/lang/ClassFormatError";

std::string_view refusalOf(const TestClass& sample) {
    const Outcome outcome = runPipeline(sample.bytes());
    return outcome.refusal ? outcome.refusal->errorClass : "";
}

TEST(Parser, DescribesTheClass) {
    const auto file = parseClassFile(TestClass{.descriptor = "(J[Ljava/lang/String;)V"}.bytes(), {});
    ASSERT_TRUE(file) << file.error().message;
    EXPECT_EQ((*file)->name, "Sample");
    EXPECT_EQ((*file)->superName, "java/lang/Object");
    EXPECT_EQ((*file)->methods.at(0).argumentSlots, 3);
    EXPECT_EQ((*file)->pool.member(constant::Field).name, "field");
    EXPECT_EQ((*file)->pool.bits64(constant::Long), 0x0001000200030004U);
    EXPECT_EQ((*file)->pool.tag(constant::Long + 1), ConstantTag::Unusable);
}

TEST(Parser, RefusesEveryTruncation) {
    const std::vector<u8> whole = TestClass{.handlers = {{0, 1, 0, 0}}}.bytes();
    for (auto end = whole.begin(); end != whole.end(); ++end) {
        const auto file = parseClassFile({whole.begin(), end}, {});
        ASSERT_FALSE(file) << end - whole.begin();
        EXPECT_EQ(file.error().errorClass, formatError);
    }
}

TEST(Parser, KeepsToTheLimitsOfTheFormat) {
    const auto taking = [](size_t count) {
        return TestClass{.descriptor = '(' + std::string(count, 'I') + ")V", .maxLocals = 300};
    };
    const auto ofLength = [](size_t length) { return TestClass{.instructions = CodeBytes(length, u8(return_))}; };
    EXPECT_EQ(refusalOf(taking(maxArgumentSlots)), "");
    EXPECT_EQ(refusalOf(taking(maxArgumentSlots + 1)), formatError);
    EXPECT_EQ(refusalOf({.fieldDescriptor = std::string(maxArrayDimensions, '[') + 'I'}), "");
    EXPECT_EQ(refusalOf({.fieldDescriptor = std::string(maxArrayDimensions + 1, '[') + 'I'}), formatError);
    EXPECT_EQ(refusalOf(ofLength(maxCodeBytes)), "");
    EXPECT_EQ(refusalOf(ofLength(maxCodeBytes + 1)), formatError);
    EXPECT_EQ(refusalOf({.majorVersion = version::Java17}), "");
    EXPECT_EQ(refusalOf({.majorVersion = version::Java17 + 1}), "java/lang/UnsupportedClassVersionError");
}

TEST(Parser, RepairsTheFirstCompilersFaultsInVersion45Only) {
    const CodeBytes unsortedSwitch =
        code({iconst_0, lookupswitch, 0,   0,   0,   0,   0, 27, 0, 0,  0,      2, 0, 0, 0, 9, 0, 0,
              0,        27,           255, 255, 255, 255, 0, 0,  0, 27, return_});
    for (TestClass sample :
         {TestClass{.descriptor = "(JJ)V", .maxLocals = 1}, TestClass{.instructions = unsortedSwitch},
          TestClass{.fieldFlags = access::Private | access::Protected},
          TestClass{.fieldDescriptor = "[Z",
                    .instructions =
                        code({iconst_1, newarray, int(BasicType::Byte), putstatic, 0, constant::Field, return_})}}) {
        sample.minorVersion = 3;
        sample.majorVersion = version::Java1;
        EXPECT_EQ(refusalOf(sample), "");
        sample.majorVersion++;
        EXPECT_NE(refusalOf(sample), "");
    }
}

TEST(Parser, InlinesSubroutines) {
    const TestClass sample{.instructions = code({jsr, 0, 7, jsr, 0, 4, return_, astore_0, iconst_1, pop, ret, 0})};
    const auto file = parseClassFile(sample.bytes(), {});
    ASSERT_TRUE(file);
    int bodies = 0;
    for (const Bytecode& bytecode : Bytecodes((*file)->methods.at(0).bytecode)) {
        EXPECT_TRUE(bytecode.flow() != Flow::Call && bytecode.flow() != Flow::Resume);
        bodies += bytecode.opcode() == iconst_1 ? 1 : 0;
    }
    EXPECT_EQ(bodies, 2);
}

TEST(Parser, SurvivesSeededDamage) {
    const TestClass sample{.majorVersion = version::Java6,
                           .descriptor = "(I)J",
                           .instructions =
                               code({iload_0, ifeq, 0, 7, ldc2_w, 0, constant::Long, lreturn, lconst_0, lreturn}),
                           .stackMaps = {0, 1, 8}};
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < 20'000; round++) {
        std::vector<u8> bytes = sample.bytes();
        for (u32 count = 1 + (random() % 3); count > 0; count--) {
            bytes[random() % bytes.size()] = static_cast<u8>(random() % (random() % 2 == 0 ? 256 : constant::Count));
        }
        const Outcome outcome = runPipeline(bytes);
        ASSERT_EQ(outcome.inconsistency, "") << "round " << round;
        ASSERT_TRUE(!outcome.refusal || !outcome.refusal->message.empty());
        accepted += outcome.refusal ? 0 : 1;
    }
    EXPECT_GT(accepted, 0);
}

TEST(Descriptors, LegalOnesSplitIntoLegalParts) {
    constexpr std::string_view alphabet = "(()))[LL;;a/IJV";
    std::mt19937 random(2);
    int legal = 0;
    for (int round = 0; round < 100'000; round++) {
        std::string text = "(";
        for (u32 length = random() % 9; length > 0; length--) {
            text += alphabet[random() % alphabet.size()];
        }
        if (!isLegalMethodDescriptor(text, NameRules::Unqualified)) {
            continue;
        }
        legal++;
        std::string joined = "(";
        for (const std::string_view parameter : Parameters(text)) {
            ASSERT_TRUE(isLegalFieldDescriptor(parameter, NameRules::Unqualified)) << text;
            joined += parameter;
        }
        ASSERT_EQ(joined + ')' + std::string(returnDescriptor(text)), text);
    }
    EXPECT_GT(legal, 100);
}

} // namespace
} // namespace rebrew::testing
