#include "sandbox/memory_volume.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "sandbox/path.h"

namespace rebrew {
namespace {

int64_t stoppedClock() { return 0; }

Outcome outcomeOf(ssize_t result) { return result < 0 ? -errno : static_cast<Outcome>(result); }

// Does each action to a MemoryVolume and to a folder of the system's, and expects the same outcome.
class Twins {
public:
    Twins() : root_(testing::TempDir() + "rebrew-XXXXXX") { mkdtemp(root_.data()); }
    Twins(const Twins&) = delete;
    Twins& operator=(const Twins&) = delete;
    ~Twins() { std::filesystem::remove_all(root_); }

    void change(const std::string& path, Change change) {
        const std::string real = root_ + path;
        const int result = change == Change::MakeDirectory ? mkdir(real.c_str(), 0777)
                           : change == Change::RemoveFile  ? unlink(real.c_str())
                                                           : rmdir(real.c_str());
        const Outcome expected = outcomeOf(result);
        EXPECT_EQ(volume_.change(path, change, 0777, 0), expected);
    }

    // Where a rename is wrong in two ways, systems differ on which they report.
    void rename(const std::string& path, const std::string& target) {
        EXPECT_EQ(volume_.rename(path, target) == 0, ::rename((root_ + path).c_str(), (root_ + target).c_str()) == 0);
    }

    void write(const std::string& path, bool truncates, std::span<const uint8_t> bytes, int64_t position) {
        const Outcome real =
            outcomeOf(open((root_ + path).c_str(), O_WRONLY | O_CREAT | (truncates ? O_TRUNC : 0), 0666));
        const int32_t flags = open_flag::write | open_flag::create | (truncates ? open_flag::truncate : 0);
        const Outcome handle = volume_.open(path, flags, 0666);
        ASSERT_EQ(std::min(handle, 0), std::min(real, 0));
        if (real >= 0) {
            EXPECT_EQ(volume_.write(handle, bytes, position), pwrite(real, bytes.data(), bytes.size(), position));
            volume_.close(handle);
            close(real);
        }
    }

    void expectSameFiles() {
        int64_t total = 0;
        for (const MemoryVolume::File& file : volume_.files()) {
            std::vector<uint8_t> real(256);
            const int descriptor = open((root_ + file.path).c_str(), O_RDONLY);
            ASSERT_GE(descriptor, 0);
            real.resize(read(descriptor, real.data(), real.size()));
            close(descriptor);
            EXPECT_EQ(std::vector(file.contents.begin(), file.contents.end()), real);
            total += static_cast<int64_t>(real.size());
        }
        EXPECT_EQ(volume_.usedBytes(), total);
    }

private:
    std::string root_;
    MemoryVolume volume_{1 << 20, stoppedClock};
};

TEST(MemoryVolume, BehavesAsTheSystemDoes) {
    std::mt19937 random(1); // NOLINT(*-msc32-c, *-msc51-cpp)
    const auto anyPath = [&] {
        std::string path;
        for (auto depth = random() % 3 + 1; depth > 0; depth--) {
            path += {'/', static_cast<char>('a' + random() % 3)};
        }
        return path;
    };
    Twins twins;
    for (int step = 0; step < 5000 && !HasFailure(); step++) {
        const std::string path = anyPath();
        SCOPED_TRACE(std::to_string(step) + " " + path);
        const auto action = random() % 5;
        if (action < 3) {
            twins.change(path, static_cast<Change>(action));
        } else if (action == 3) {
            twins.rename(path, anyPath());
        } else {
            const std::vector<uint8_t> bytes(random() % 40 + 1, static_cast<uint8_t>(step));
            twins.write(path, random() % 4 == 0, bytes, static_cast<int64_t>(random() % 100));
        }
        twins.expectSameFiles();
    }
}

TEST(MemoryVolume, ChargesARemovedFileUntilItIsClosed) {
    MemoryVolume volume(100, stoppedClock);
    const Outcome first = volume.open("/a", open_flag::write | open_flag::create, 0666);
    const Outcome second = volume.open("/b", open_flag::write | open_flag::create, 0666);
    const uint8_t byte = 0;
    EXPECT_EQ(volume.write(first, {&byte, 1}, INT64_MAX), fault::noSpace);
    EXPECT_EQ(volume.resize(first, 100), 0);
    EXPECT_EQ(volume.change("/a", Change::RemoveFile, 0, 0), 0);
    EXPECT_EQ(volume.resize(second, 1), fault::noSpace);
    volume.close(first);
    EXPECT_EQ(volume.resize(second, 100), 0);
}

TEST(MemoryVolume, LimitsTheNumberOfFilesHoweverDeepTheyNest) {
    MemoryVolume volume(0, stoppedClock);
    size_t folders = 1;
    volume.makeDirectories("/a");
    for (; volume.makeDirectories("/b") == 0; folders++) {
        ASSERT_EQ(volume.rename("/a", "/b/a"), 0);
        ASSERT_EQ(volume.rename("/b", "/a"), 0);
    }
    EXPECT_EQ(folders + 1, MemoryVolume::maximumFiles);
}

TEST(Path, NormalisesByTextAlone) {
    EXPECT_EQ(normalizePath("/app", "a//b/./../c/"), "/app/a/c");
    EXPECT_EQ(normalizePath("/app", "../../.."), "/");
    EXPECT_EQ(normalizePath("/", "a"), "/a");
    EXPECT_EQ(normalizePath("/app", "/..a/..."), "/..a/...");
    EXPECT_TRUE(isInside("/a", "/a/b"));
    EXPECT_FALSE(isInside("/a", "/ab"));
}

} // namespace
} // namespace rebrew
