// Loading and creating classes (JVMS 5.3). Names are internal ones: "java/lang/String" or "[I".
#pragma once

#include "runtime/loader.h"
#include "runtime/thread.h"

namespace rebrew {

// Throws NoClassDefFoundError when there is none. May call the loader, or wait for the library.
Result<Class*> loadClass(Thread& thread, Loader& loader, std::string_view name);
// The class that a field descriptor names, or void for "V".
Result<Class*> loadClassOfDescriptor(Thread& thread, Loader& loader, std::string_view descriptor);
// Null when the bootstrap loader has none.
Result<Class*> findBootClass(Thread& thread, std::string_view name);
// A class that the library is sure to have. It does not yield, even if a chunk must be fetched.
Class* bootClass(std::string_view name);

Class* arrayClassOf(Class* component);

// Notes that `loader` gives `type` for its name. Throws if it has given another.
Result<> recordInitiatingLoader(Thread& thread, Loader& loader, Class* type);

// Under a security manager, asks it whether code of this loader and domain may link to the class.
Result<> checkPackageAccess(Thread& thread, Loader& loader, Object* protectionDomain, Class* type);

struct Definition {
    // The name that the bytes must have, if any. A hidden class takes this in place of its own.
    std::string_view name;
    // For -verbose:class.
    std::string_view source;
    bool privileged = false;
    bool hidden = false;
    // Whether a hidden class stays for as long as its loader does.
    bool strong = true;
    // The host of the nest that a hidden class joins.
    Class* nestHost = nullptr;
    Object* protectionDomain = nullptr;
    Object* classData = nullptr;
};

// Parses the bytes, loads the supertypes and creates the class. It has no effect until it completes.
Result<Class*> defineClass(Thread& thread, Loader& loader, std::vector<u8> bytes, const Definition& definition);

// The classes that describe primitives and the roots themselves, which all else needs.
void loadFirstClasses();

} // namespace rebrew
