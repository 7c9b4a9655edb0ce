#include "core/report/data/labels.h"

#include "core/text/strings.h"
#include "core/workers/backend_table.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace layerbench {

std::string backendTitle(std::string_view backend)
{
    const BackendSpec* spec = findBackendSpec(backend);
    if (!spec)
        return std::string(backend);
    const BackendId id = BackendId::of(backend);
    std::vector parts{spec->frontEnd.empty() ? spec->title
                                             : translate("Labels", "%1 on %2").arg(spec->frontEnd, spec->title)};
    if (!id.environment.empty())
        parts.push_back(Message("(%1)").arg(id.environment));
    if (!id.copy.empty())
        parts.push_back(Message("#%1").arg(id.copy));
    return joined(parts, " ");
}

std::string deviceTitle(std::string_view device)
{
    if (device == cpuDevice)
        return "CPU";
    if (device == everyGpu)
        return "GPU";
    return device.starts_with("gpu:") ? "GPU " + std::string(device.substr(4)) : std::string(device);
}

std::string threadsTitle(int threads)
{
    return threads == 1 ? translate("Labels", "1 thread").text() : translate("Labels", "%1 threads").arg(threads);
}

std::string passTitle(Pass pass)
{
    const std::array titles{translate("Labels", "Forward"), translate("Labels", "Forward + backward"),
                            translate("Labels", "Training step"), Message("")};
    return titles.at(static_cast<std::size_t>(pass)).text();
}

std::string statusTitle(Status status)
{
    const std::array titles{translate("Labels", "OK"),        translate("Labels", "Unsupported"),
                            translate("Labels", "Wrong"),     translate("Labels", "Crashed"),
                            translate("Labels", "Timed out"), translate("Labels", "Out of memory"),
                            translate("Labels", "Failed"),    translate("Labels", "Cancelled")};
    return titles.at(static_cast<std::size_t>(status)).text();
}

std::string statisticTitle(Statistic statistic)
{
    const std::array titles{translate("Labels", "Mean"), translate("Labels", "Median"), translate("Labels", "Min"),
                            translate("Labels", "Max")};
    return titles.at(static_cast<std::size_t>(statistic)).text();
}

std::string checkTitle(const Result& result)
{
    if (result.status != Status::Ok)
        return statusTitle(result.status);
    if (result.isWaiting() && !result.check)
        return translate("Labels", "Waiting").text();
    if (result.isDisputed())
        return translate("Labels", "Outputs differ").text();
    const bool passed = result.check && result.check->status == CheckStatus::Passed;
    if (passed && result.check->against == OracleKind::Peers)
        return translate("Labels", "Agrees with peers").text();
    return (passed ? translate("Labels", "Passed") : translate("Labels", "Not checked")).text();
}

std::string reasonText(const Reason& reason)
{
    const std::optional<std::string> sentence = translatedReasonSentence(reason.code);
    if (!sentence)
        return reason.detail.empty() ? reason.code : reason.detail;
    return reason.detail.empty() ? *sentence : *sentence + ' ' + reasonDetailText(reason);
}

std::string reasonDetailText(const Reason& reason)
{
    constexpr std::string_view beforeCommand = "Run: "; // from the search for Python, or from the Keras worker
    if (reason.code != reasons::notInstalled || !reason.detail.starts_with(beforeCommand))
        return reason.detail;
    return translate("Labels", "Run: %1").arg(reason.detail.substr(beforeCommand.size()));
}

std::string durationText(double nanoseconds)
{
    constexpr std::array units{"ns", "µs", "ms", "s"};
    std::size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < units.size(); ++unit)
        nanoseconds /= 1000;
    return roundedText(nanoseconds) + ' ' + units.at(unit);
}

std::string shareText(double share)
{
    const double size = std::abs(share);
    if (size > 0 && size < 1e-4)
        return scientificText(share);
    const int decimals = size == 0 || size >= 0.0995 ? 0 : size >= 0.00995 ? 1 : 2;
    const double scale = std::pow(10, decimals);
    return numberText(std::round(100 * share * scale) / scale) + '%';
}

std::string figureText(double value, MetricUnit unit)
{
    constexpr std::array texts{durationText, byteText, roundedText, numberText, shareText};
    return texts.at(static_cast<std::size_t>(unit))(value);
}

std::string quantizedMathTitle(QuantizedMath math)
{
    const std::array titles{translate("Labels", "dequantises in each call"), translate("Labels", "bf16 activations"),
                            translate("Labels", "int8 activations")};
    return titles.at(static_cast<std::size_t>(math)).text();
}

std::string waitText(std::chrono::duration<double> time)
{
    const auto seconds = static_cast<std::int64_t>(std::ceil(std::clamp(time.count(), 1.0, 1e12)));
    if (seconds < 100)
        return translate("Labels", "%1 s").arg(seconds);
    const std::int64_t minutes = (seconds + 30) / 60;
    return minutes < 100 ? translate("Labels", "%1 min").arg(minutes)
                         : translate("Labels", "%1 h %2 min").arg(minutes / 60, minutes % 60);
}

ContenderLabels::ContenderLabels(std::span<const Result> results)
{
    // What differs only between sources, such as each machine's thread count, is told by the source's name. And
    // other tools' backends have their own names for modes and devices, which is no reason to name those.
    std::map<std::string_view, const Contender*> firstOfSource;
    std::map<std::array<std::string_view, 3>, const Contender*> firstOfBackend;
    for (const Result& result : results) {
        const Contender& contender = result.contender;
        const Contender& first = *firstOfSource.emplace(contender.source, &contender).first->second;
        const Contender& kin =
            *firstOfBackend.try_emplace({contender.source, contender.backend, contender.feature}, &contender)
                 .first->second;
        m_devicesDiffer |= contender.device != (result.isImported() ? kin : first).device;
        m_modesDiffer |= contender.mode != kin.mode;
        m_backendsDifferInMode |= !result.isImported() && contender.mode != first.mode;
        m_versionsDiffer |= contender.version != kin.version;
        m_dataTypesDiffer |= contender.dataType != first.dataType;
        m_threadsDiffer |= contender.threads != first.threads;
    }
    m_sourcesDiffer = firstOfSource.size() > 1;
}

std::string ContenderLabels::withinSource(const Contender& contender) const
{
    const bool isNamed = !contender.backend.empty() || !contender.feature.empty();
    std::vector<std::string> parts{backendTitle(contender.backend)};
    if (!contender.feature.empty() && contender.feature != contender.backend)
        parts = {contender.backend.empty() ? contender.feature : contender.feature + " (" + contender.backend + ')'};
    if (m_backendsDifferInMode && !m_modesDiffer && isNamed && !contender.mode.empty())
        parts.front() += " (" + contender.mode + ')';
    if (m_versionsDiffer)
        parts.push_back(contender.version);
    if (m_devicesDiffer)
        parts.push_back(deviceTitle(contender.device));
    if (m_modesDiffer || !isNamed)
        parts.push_back(contender.mode);
    if (m_dataTypesDiffer)
        parts.push_back(contender.dataType);
    if (m_threadsDiffer && contender.threads > 0)
        parts.push_back(threadsTitle(contender.threads));
    std::erase(parts, "");
    return joined(parts, ", ");
}

ContenderLabels ContenderLabels::brief() const
{
    ContenderLabels labels = *this;
    labels.m_backendsDifferInMode = false;
    return labels;
}

std::string ContenderLabels::of(const Contender& contender) const
{
    const std::string label = withinSource(contender);
    if (label.empty())
        return contender.source.empty() ? translate("Labels", "Results").text() : contender.source;
    return m_sourcesDiffer ? label + " · " + contender.source : label;
}

} // namespace layerbench
