// The bootstrap classes, fields and methods that C++ uses, each found by name on first use:
//
//     constinit JavaField<jint> priority{"java/lang/Thread", "priority"};
//     priority(threadObject) = 5;
#pragma once

#include "runtime/class.h"

namespace rebrew {

// A linked class, which may not be initialised yet.
class JavaClass {
public:
    constexpr explicit JavaClass(std::string_view name) : name_(name) {}

    Class* get() { return class_ != nullptr ? class_ : find(); }
    operator Class*() { return get(); }
    Class* operator->() { return get(); }

private:
    Class* find();

    std::string_view name_;
    Class* class_ = nullptr;
};

class JavaFieldBase {
public:
    constexpr JavaFieldBase(std::string_view className, std::string_view name) : className_(className), name_(name) {}

protected:
    u32 offset(u32 size) { return offset_ != 0 ? offset_ : find(size); }

private:
    u32 find(u32 size);

    std::string_view className_;
    std::string_view name_;
    u32 offset_ = 0;
};

// T is a primitive, a Ref, or a C++ pointer that is kept in a `long`.
template <class T>
class JavaField : JavaFieldBase {
public:
    using JavaFieldBase::JavaFieldBase;

    u32 offset() { return JavaFieldBase::offset(std::is_pointer_v<T> ? sizeof(jlong) : sizeof(T)); }
    T& operator()(Object* object) { return object->at<T>(offset()); }
    // For a static field.
    T& operator()() { return *pointerAt<T>(offset()); }
};

class JavaMethod {
public:
    // The descriptor is needed only where the name is overloaded.
    constexpr JavaMethod(std::string_view className, std::string_view name, std::string_view descriptor = {})
        : className_(className), name_(name), descriptor_(descriptor) {}

    Method* get() { return method_ != nullptr ? method_ : find(); }
    operator Method*() { return get(); }

private:
    Method* find();

    std::string_view className_;
    std::string_view name_;
    std::string_view descriptor_;
    Method* method_ = nullptr;
};

} // namespace rebrew
