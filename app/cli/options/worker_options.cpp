#include "app/cli/options/worker_options.h"

#include "core/host/folders.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// "8G", "512MiB", "1.5 GB": all in powers of 1024.
std::int64_t parseMemorySize(const QString& text)
{
    static const QRegularExpression pattern(R"(^(\d{1,6}(?:\.\d+)?) ?([KMGT])(?:i?B)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(text);
    const double bytes =
        match.captured(1).toDouble() * std::pow(1024, QString(" KMGT").indexOf(match.captured(2).toUpper()));
    if (bytes < 1) {
        throw InputError(
            translate("Run", "--memory-limit needs a size such as 512M or 8G, not '%1'.").arg(text.toStdString()));
    }
    return static_cast<std::int64_t>(bytes);
}

} // namespace

Options workerOptions()
{
    return {
        {"python", "PATH",
         translate("Workers",
                   "The Python interpreter or environment that has PyTorch or Keras. Repeat it to race several.")},
        {onnxBackend().id.c_str(), "PATH",
         translate("Workers", "Another build of ONNX Runtime, to race the built-in one: its library, or a folder that "
                              "has it. May be repeated.")},
        {"worker", "PROGRAM", translate("Workers", "Add an outside worker as a backend. May be repeated.")},
    };
}

Options limitOptions()
{
    return {
        {"time-limit", "SECONDS", translate("Run", "For one contender's round of one case. By default, 300.")},
        {"memory-limit", "SIZE", translate("Run", "For one case, such as 8G. By default, 80% of what is free.")},
    };
}

WorkerLimits limitsOf(const CommandLine& line)
{
    WorkerLimits limits;
    limits.time = std::chrono::duration<double>(line.positiveNumber("time-limit").value_or(limits.time.count()));
    if (line.has("memory-limit"))
        limits.memoryBytes = parseMemorySize(line.value("memory-limit"));
    return limits;
}

WorkerSources workerSourcesOf(const CommandLine& line)
{
    return {line.values("python"), line.values("worker"), line.values(onnxBackend().id.c_str())};
}

Workers workersOf(const CommandLine& line, const std::vector<std::string>& frameworks, const std::stop_token& stop,
                  std::chrono::duration<double> timeLimit)
{
    return findWorkers(programFolder(), workerSourcesOf(line), frameworks, stop, timeLimit);
}

} // namespace layerbench
