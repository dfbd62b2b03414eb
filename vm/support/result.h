#pragma once

#include <string_view>
#include <utility>

namespace rebrew {

// An operation did not complete, and the thread knows why. Either an exception is pending, or the
// thread has blocked or pushed a Java frame, and the instruction will run again from its start.
// So whatever can end abruptly comes before an instruction's first side effect.
struct [[nodiscard]] Abrupt {};

template <class T = void>
class [[nodiscard]] Result {
public:
    template <class From = T>
        requires std::is_convertible_v<From, T>
    Result(From&& value) : value_(std::forward<From>(value)), completed_(true) {}
    Result(Abrupt /*reason*/) {}

    [[nodiscard]] bool completed() const { return completed_; }
    T take() { return std::move(value_); }

private:
    T value_{};
    bool completed_ = false;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Abrupt /*reason*/) : completed_(false) {}

    [[nodiscard]] bool completed() const { return completed_; }
    void take() const {}

private:
    bool completed_ = true;
};

// Ends the VM over a fault of its own. No input may lead here.
[[noreturn]] void fatal(std::string_view what, std::string_view detail = {});

} // namespace rebrew

// The value of a Result, or an early return of Abrupt.
#define TRY(...)                                                                                                       \
    __extension__({                                                                                                    \
        auto tried = (__VA_ARGS__);                                                                                    \
        if (!tried.completed()) [[unlikely]] {                                                                         \
            return ::rebrew::Abrupt{};                                                                                 \
        }                                                                                                              \
        tried.take();                                                                                                  \
    })
