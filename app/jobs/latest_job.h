/// Keeps work that grows with a report off the window's thread.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace layerbench {

/// Work on so few results is done at once: it takes less than a hand-over would let the user wait.
inline constexpr std::size_t mostResultsAtOnce = 400;

/// The one thread that all such work shares, so that the window keeps a core to itself.
void runInBackground(std::function<void()> work);

/// Freeing a large report takes as long as a click may, so that too is left to the background.
template <typename Value>
std::shared_ptr<const Value> sharedValue(std::size_t size, std::unique_ptr<Value> value)
{
    if (size <= mostResultsAtOnce)
        return value;
    return {value.release(), [](const Value* freed) { runInBackground([freed] { delete freed; }); }};
}

/// One kind of work, of which only the latest is wanted. It is for the window's thread.
class LatestJob
{
public:
    LatestJob() = default;
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// `work` must own all that it reads. `take` gets a shared pointer to what it gives, in the caller's thread, unless
    /// the job is cancelled or run anew before that. `size` counts the results that the work goes through.
    template <typename Work, typename Take>
    void run(std::size_t size, Work work, Take take)
    {
        using Value = decltype(work());
        start(size, [size, make = std::move(work), deliver = std::move(take)]() -> std::function<void()> {
            // std::make_unique() would need a value that can be moved.
            auto value = sharedValue(size, std::unique_ptr<Value>(new Value(make()))); // NOLINT(modernize-make-unique)
            return [deliver, value] { deliver(value); };
        });
    }

    void cancel();
    bool isPending() const { return m_isWanted && *m_isWanted; }
    /// Of all jobs, the cancelled ones included.
    static bool areAllDone();

private:
    /// `work` gives what is left to do in the caller's thread.
    void start(std::size_t size, std::function<std::function<void()>()> work);

    std::shared_ptr<std::atomic<bool>> m_isWanted;
};

} // namespace layerbench
