/// How the parts of a report are named to people, in their language.
#pragma once

#include "core/report/data/result.h"

#include <span>

namespace layerbench {

/// "oneDNN" for onednn, "oneDNN #2" for onednn#2, "Keras on JAX (old)" for jax@old.
/// A backend that is not known keeps its name.
std::string backendTitle(std::string_view backend);
std::string deviceTitle(std::string_view device);
std::string threadsTitle(int threads);
std::string passTitle(Pass pass);
std::string statusTitle(Status status);
std::string statisticTitle(Statistic statistic);

/// "Passed" for a result that is in order, and otherwise what went wrong, in a word or two.
std::string checkTitle(const Result& result);

/// A translated sentence for the reason's code, followed by its detail.
std::string reasonText(const Reason& reason);
/// The detail alone. It stays in English, but for the word before the command that installs a framework.
std::string reasonDetailText(const Reason& reason);

/// Three significant digits and a unit that suits them: 11.0 µs.
std::string durationText(double nanoseconds);

/// "14%", "0.31%", "2.1e-07".
std::string shareText(double share);
std::string figureText(double value, MetricUnit unit);
/// What a kernel for quantised weights does besides, in a few words.
std::string quantizedMathTitle(QuantizedMath math);

/// A time to wait, coarsely: 9 s, 3 min.
std::string waitText(std::chrono::duration<double> time);

/// Names contenders by backend, and by whatever else differs within a set of results: "Eigen, 1 thread". A mode that
/// differs only between backends is an aside: "PyTorch (eager)".
class ContenderLabels
{
public:
    explicit ContenderLabels(std::span<const Result> results);
    /// Never empty.
    std::string of(const Contender& contender) const;
    /// Without the source. Empty for a tool that names no backend.
    std::string withinSource(const Contender& contender) const;
    /// The labels without those asides, which are just as distinct.
    ContenderLabels brief() const;

private:
    bool m_devicesDiffer = false;
    bool m_modesDiffer = false;
    bool m_backendsDifferInMode = false;
    bool m_versionsDiffer = false;
    bool m_sourcesDiffer = false;
    bool m_dataTypesDiffer = false;
    bool m_threadsDiffer = false;
};

} // namespace layerbench
