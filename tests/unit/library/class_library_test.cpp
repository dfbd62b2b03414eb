#include "library/class_library.h"

#include <gtest/gtest.h>
#include <zlib.h>

#include <map>
#include <random>
#include <set>

#include "library/packed_file.h"

namespace rebrew {
namespace {

using Bytes = std::vector<std::uint8_t>;
using State = LibraryEntry::State;
using Names = std::vector<std::string>;

struct Writer {
    Bytes bytes;

    Writer& number(std::size_t value, int width) {
        while (width-- > 0) {
            bytes.push_back(static_cast<std::uint8_t>(value >> 8 * width));
        }
        return *this;
    }
    Writer& text(std::string_view value, int lengthWidth = 2) {
        number(value.size(), lengthWidth);
        bytes.insert(bytes.end(), value.begin(), value.end());
        return *this;
    }
    Writer& block(const Names& contents) {
        Writer content;
        for (const std::string& file : contents) {
            content.text(file, 4);
        }
        const Bytes packed = pack(content.bytes);
        number(contents.size(), 2).number(packed.size(), 4).bytes.append_range(packed);
        return *this;
    }
};

// The part of an index that follows its chunks.
struct FolderWriter {
    struct File {
        int sharedLength;
        std::string ending;
        int chunk;
    };

    Writer folders;
    Writer chunks;
    Writer sharedLengths;
    Writer endings;

    FolderWriter& folder(std::string_view path, int module, bool isPackage, const std::vector<File>& files) {
        const std::size_t start = endings.bytes.size();
        for (const auto& [sharedLength, ending, chunk] : files) {
            chunks.number(chunk, 2);
            sharedLengths.number(sharedLength, 1);
            endings.text(ending, 0).number(0, ending.ends_with('\1') ? 0 : 1);
        }
        folders.text(path).number(module, 2).number(isPackage, 1).number(files.size(), 2);
        folders.number(endings.bytes.size() - start, 4);
        return *this;
    }
    void appendTo(Writer& index) const {
        for (const Writer& part : {folders, chunks, sharedLengths, endings}) {
            index.bytes.append_range(part.bytes);
        }
    }
};

class ClassLibraryTest : public testing::Test, public LibrarySource {
protected:
    ClassLibraryTest() {
        files["hot.bin"] = Writer{}.block({"object"}).bytes;
        files["cold.bin"] = Writer{}.block({"info", "void"}).block({"words", "zones", "", ""}).bytes;
        index.number(3, 2).text("base").text("java.home").text("other").number(2, 2);
        for (const char* name : {"hot.bin", "cold.bin"}) {
            index.text(name).number(crc32_z(0, files[name].data(), files[name].size()), 4);
        }
        FolderWriter{}
            .folder("", 0, false, {{0, "module-info\1", 1}})
            .folder("java/lang", 0, true, {{0, "Object\1", 0}, {0, "Void\1", 1}})
            .folder("java/lang", 2, false, {{0, "words.txt", 1}})
            .folder("lib", 1, false, {{0, "tzdb.dat", 1}, {2, "map\1", 1}, {11, "es", 1}})
            .appendTo(index.number(4, 2));
        files["index.bin"] = pack(index.bytes);
    }

    Download fetch(std::string_view fileName, Waiting waiting) override {
        const std::string name(fileName);
        requests.push_back(name);
        if (waiting == Waiting::DoNotBlock && underway.insert(name).second) {
            return {Download::State::Pending};
        }
        return files.contains(name) ? Download{Download::State::Ready, files[name]}
                                    : Download{Download::State::Failed, {}, "404 Not Found"};
    }

    static std::string textOf(const LibraryEntry& entry) { return {entry.bytes.begin(), entry.bytes.end()}; }

    Writer index;
    std::map<std::string, Bytes> files;
    std::set<std::string> underway;
    Names requests;
    ClassLibrary library{*this};
};

TEST_F(ClassLibraryTest, FetchesEachChunkOnceAndOnlyWhenItIsRead) {
    ASSERT_EQ(library.open(), "");
    EXPECT_EQ(library.findClass("java/lang/Missing", Waiting::Block).state, State::Absent);
    EXPECT_EQ(library.findClass("module-info", Waiting::Block).state, State::Absent);
    EXPECT_TRUE(library.contains("other", "java/lang/words.txt"));
    EXPECT_FALSE(library.contains("base", "java/lang/words.txt"));
    EXPECT_FALSE(library.contains("base", "/module-info.class"));
    EXPECT_EQ(library.moduleOf("java/lang"), "base");
    EXPECT_EQ(library.moduleOf("lib"), "");
    EXPECT_EQ(requests, Names{"index.bin"});

    const LibraryEntry entry = library.findClass("java/lang/Void", Waiting::Block);
    EXPECT_EQ(entry.module, "base");
    EXPECT_EQ(textOf(entry), "void");
    EXPECT_EQ(textOf(library.findResource(ClassLibrary::javaHome, "lib/tzdb.dat", Waiting::Block)), "zones");
    EXPECT_EQ(requests, (Names{"index.bin", "cold.bin"}));
}

TEST_F(ClassLibraryTest, ListsFoldersThatHoldOnlyFolders) {
    ASSERT_EQ(library.open(), "");
    EXPECT_EQ(library.list("base", ""), (Names{"java/", "module-info.class"}));
    EXPECT_EQ(library.list("base", "java"), Names{"lang/"});
    EXPECT_EQ(library.list("other", "java/lang"), Names{"words.txt"});
    EXPECT_EQ(library.list("base", "jav"), Names{});
}

TEST_F(ClassLibraryTest, ANameGoesOnFromTheStartOfTheOneBefore) {
    ASSERT_EQ(library.open(), "");
    EXPECT_EQ(library.list(ClassLibrary::javaHome, "lib"), (Names{"tzdb.dat", "tzmap.class", "tzmap.classes"}));
}

TEST_F(ClassLibraryTest, AnswersPendingUntilTheChunkArrives) {
    ASSERT_EQ(library.open(), "");
    EXPECT_EQ(library.findClass("java/lang/Object", Waiting::DoNotBlock).state, State::Pending);
    EXPECT_EQ(textOf(library.findClass("java/lang/Object", Waiting::DoNotBlock)), "object");
}

TEST_F(ClassLibraryTest, NamesAFailedDownloadAndTriesAgain) {
    ASSERT_EQ(library.open(), "");
    auto withheld = files.extract("hot.bin");
    EXPECT_EQ(library.findClass("java/lang/Object", Waiting::Block).reason,
              "the class library's file hot.bin could not be fetched: 404 Not Found");
    files.insert(std::move(withheld));
    EXPECT_EQ(textOf(library.findClass("java/lang/Object", Waiting::Block)), "object");
}

TEST_F(ClassLibraryTest, RefusesAChunkThatIsChangedOrCutAnywhere) {
    ASSERT_EQ(library.open(), "");
    const Bytes sound = files["hot.bin"];
    for (std::size_t position = 0; position < sound.size(); position++) {
        Bytes changed = sound;
        changed[position] ^= 1;
        for (const Bytes& damaged : {changed, Bytes(sound.data(), sound.data() + position)}) {
            files["hot.bin"] = damaged;
            const LibraryEntry entry = library.findClass("java/lang/Object", Waiting::Block);
            EXPECT_EQ(entry.state, State::Damaged);
            EXPECT_TRUE(entry.reason.contains("hot.bin is damaged")) << entry.reason;
        }
    }
}

TEST_F(ClassLibraryTest, AChangedIndexIsRefusedOrGivesOnlyWholeFiles) {
    const std::set<std::string> contents = {"", "object", "info", "void", "words", "zones"};
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
        Bytes changed = index.bytes;
        changed[random() % changed.size()] ^= 1 << random() % 8;
        files["index.bin"] = pack(changed);
        ClassLibrary reopened(*this);
        if (reopened.open().contains("index.bin is damaged")) {
            refused++;
        } else {
            EXPECT_TRUE(contents.contains(textOf(reopened.findClass("java/lang/Void", Waiting::Block))));
        }
    }
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace rebrew
