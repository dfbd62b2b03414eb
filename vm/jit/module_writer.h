#pragma once

#include "jit/helpers.h"
#include "jit/wasm.h"

namespace rebrew::jit {

class ModuleWriter;

// The body of one function.
class Assembler {
public:
    enum class Hint : u8 { Unlikely, Likely, None };

    Assembler(ModuleWriter& module, Signature signature, std::string name)
        : module_(module), signature_(std::move(signature)), name_(std::move(name)) {}

    // This comes before any instruction. The vectors are the last.
    void declareLocals(std::span<const Kind> kinds, u32 vectorCount = 0);

    void op(Wasm code);
    void op(Wasm code, u32 immediate);
    void number(u32 value) { code_.unsignedNumber(value); }
    void get(u32 local) { op(Wasm::LocalGet, local); }
    void set(u32 local) { op(Wasm::LocalSet, local); }
    void tee(u32 local) { op(Wasm::LocalTee, local); }
    void constant(Kind kind, i64 bits);
    void integer(u32 value) { constant(Kind::Int, static_cast<i32>(value)); }
    // Applies the instruction to the top of the stack and a constant.
    void with(Wasm code, u32 value);
    void access(Wasm code, u32 offset);
    // Pushes the word at a fixed address.
    void loadWord(const void* address);

    // A label is the number of blocks that are open around its own.
    u32 open(Wasm code, Kind result = Kind::Void);
    void openIf(Hint hint, Kind result = Kind::Void);
    void close();
    [[nodiscard]] u32 depthOf(u32 label) const { return openBlocks_ - 1 - label; }
    void branch(u32 label) { op(Wasm::Br, depthOf(label)); }
    void branchIf(u32 label, Hint hint);

    void call(const Helper& helper);
    // By its place among the module's own functions.
    void callSibling(u32 function);
    void callThroughTable(const Signature& signature);

private:
    friend class ModuleWriter;

    void noteHint(Hint hint);

    ModuleWriter& module_;
    Signature signature_;
    std::string name_;
    ByteWriter code_;
    ByteWriter hints_;
    u32 hintCount_ = 0;
    u32 openBlocks_ = 0;
    // Where the index of a sibling stands, which is yet to be raised by the number of imports.
    std::vector<u32> siblingCalls_;
};

// A module imports "vm"."memory", "vm"."table" (that of direct entries) and, under its index in the VM's
// own table, each helper that it calls. It exports every function under its place in the module.
class ModuleWriter {
public:
    void add(Assembler function) { functions_.push_back(std::move(function)); }
    std::vector<u8> finish();

private:
    friend class Assembler;

    u32 typeOf(const Signature& signature);
    u32 importOf(const Helper& helper);
    [[nodiscard]] ByteWriter typeSection() const;
    ByteWriter importSection();
    [[nodiscard]] ByteWriter hintSection() const;
    [[nodiscard]] ByteWriter nameSection() const;
    ByteWriter codeSection();

    std::vector<Signature> types_;
    std::vector<const Helper*> imports_;
    std::vector<Assembler> functions_;
    bool usesTable_ = false;
};

} // namespace rebrew::jit
