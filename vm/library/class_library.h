// library/ owns the packed class library: the JDK's modules, ours, and the files of java.home.
//
// The library is an index that names every entry, and compressed chunks that hold their bytes. A chunk is fetched when
// one of its entries is first read, checked against the index, and then kept. vm/classlib/packer writes the format.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rebrew {

// Whether the caller can take "not yet" for an answer.
enum class Waiting : std::uint8_t { Block, DoNotBlock };

// Where the library's files come from: a folder, or a web server.
class LibrarySource {
public:
    struct Download {
        enum class State : std::uint8_t { Ready, Pending, Failed };
        State state;
        std::vector<std::uint8_t> bytes;
        std::string failure;
    };

    virtual ~LibrarySource() = default;

    // Only DoNotBlock may give Pending. The source then gets the file in the background, has the VM woken when it is
    // there, and answers the next request for it with Ready or Failed.
    virtual Download fetch(std::string_view fileName, Waiting waiting) = 0;
};

struct LibraryEntry {
    enum class State : std::uint8_t { Found, Absent, Pending, Damaged };
    State state = State::Absent;
    // Both last as long as the library, or until `close`.
    std::string_view module;
    std::span<const std::uint8_t> bytes;
    // When Damaged: the file that twice could not be fetched or failed its check, and the cause. Asking again fetches
    // it anew.
    std::string reason;
};

class LibraryIndex;

class ClassLibrary {
public:
    static constexpr std::string_view indexFileName = "index.bin";
    // Stands in a module's place for the files under java.home, such as "lib/tzdb.dat".
    static constexpr std::string_view javaHome = "java.home";

    explicit ClassLibrary(LibrarySource& source);
    ~ClassLibrary();

    // Reads the index, blocking. Returns what went wrong, or nothing. Nothing else may be called until it succeeds.
    [[nodiscard]] std::string open();
    // For a snapshot, which keeps only the index's bytes. Earlier entries are gone, and `open` must be called again.
    void close();

    struct File {
        std::string name;
        std::vector<std::uint8_t> bytes;
    };
    // For a snapshot: makes a smaller file for the chunk of a group, and from now on asks the source for that one.
    File repack(std::string_view group);

    // `internalName` is as "java/lang/String". The class may be in any module, whichever loader defines it.
    LibraryEntry findClass(std::string_view internalName, Waiting waiting);
    // `path` has no leading slash.
    LibraryEntry findResource(std::string_view module, std::string_view path, Waiting waiting);

    // The rest answers from the index alone.
    [[nodiscard]] bool contains(std::string_view module, std::string_view path) const;
    // `package` is as "java/lang". Empty when no module has classes in it.
    [[nodiscard]] std::string_view moduleOf(std::string_view package) const;
    [[nodiscard]] std::span<const std::string_view> modules() const;
    // The sorted names in a folder ("" is the module's root). A folder's name ends in '/'. Empty for no such folder.
    [[nodiscard]] std::vector<std::string> list(std::string_view module, std::string_view folder) const;

private:
    struct Slot;
    struct Replacement {
        std::string fileName;
        std::uint32_t checksum;
    };

    LibraryEntry read(std::string_view module, std::uint32_t chunk, std::uint32_t position, Waiting waiting);

    LibrarySource& source_;
    std::unique_ptr<LibraryIndex> index_;
    std::vector<std::uint8_t> closedIndex_;
    std::vector<Slot> chunks_;
    std::map<std::uint32_t, Replacement> replacements_;
};

} // namespace rebrew
