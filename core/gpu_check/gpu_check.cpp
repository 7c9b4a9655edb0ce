#include "core/gpu_check/gpu_check.h"

#include "core/gpu_check/report_lines.h"
#include "core/gpu_check/watched_program.h"
#include "core/planning/plan.h"
#include "core/report/data/labels.h"
#include "core/run/scheduler.h"
#include "core/workers/python.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <condition_variable>
#include <thread>

namespace layerbench {
namespace {

using Clock = std::chrono::steady_clock;

/// Its token asks for a stop once the time is up, or when the user does.
class Allowance
{
public:
    Allowance(Seconds time, const std::stop_token& user)
        : m_time(time), m_relay(user, [this] { m_source.request_stop(); }), m_timer([this](const std::stop_token& end) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any().wait_for(lock, end, m_time, [] { return false; });
              m_source.request_stop();
          })
    {
    }

    Seconds time() const { return m_time; }
    std::stop_token token() const { return m_source.get_token(); }

private:
    Seconds m_time;
    std::stop_source m_source;
    std::stop_callback<std::function<void()>> m_relay;
    std::jthread m_timer;
};

class GpuChecker
{
public:
    GpuChecker(const GpuCheck& check, Findings& findings)
        : m_check(check),
          m_findings(findings),
          m_workers(discoverWorkers(check.workerFolder, {}, std::chrono::minutes(1), check.stop)),
          m_cuda(*m_workers.find(gpuBackend().id))
    {
    }

    GpuOutcome run()
    {
        chooseDevice();
        m_findings.say(Message("LayerBench %1, GPU check").arg(emptyRun().programVersion));
        for (const auto& [name, value] : m_cuda.description.properties)
            sayInPart(Message("%1: %2").arg(name, value));
        const GpuOutcome outcome = m_cuda.obstacle ? runWithoutCuda(*m_cuda.obstacle) : runParts(m_check.parts);
        m_findings.say(Message("%1 after %2 s.").arg(gpuOutcomeNames.of(outcome), secondsSince(m_start)));
        return outcome;
    }

private:
    struct Part
    {
        const char* title;
        double share; ///< of the time limit. What a part leaves over goes to the later ones
        GpuOutcome (GpuChecker::*run)(const Allowance&);
    };

    static const Part& rowOf(GpuPart part)
    {
        static constexpr std::array<Part, gpuPartNames.names.size()> rows{{
            {"every layer and pass in each data type, against the reference", 0.35, &GpuChecker::checkLayers},
            {"awkward cases, training and models, against the reference", 0.17, &GpuChecker::checkCases},
            {"CUDA against the Python backends", 0.31, &GpuChecker::race},
            {"reported times against bare loops over cuBLASLt and cuDNN", 0.05, &GpuChecker::compareWithBareLoops},
            {"our kernels under compute-sanitizer", 0.12, &GpuChecker::sanitize},
        }};
        return rows.at(static_cast<std::size_t>(part));
    }

    void chooseDevice()
    {
        const std::vector<Device>& devices = m_cuda.description.devices;
        m_device = m_check.device.empty() || m_check.device == everyGpu
                       ? Device{devices.empty() ? "gpu:0" : devices[0].id}
                       : Device{m_check.device};
        if (const auto known = std::ranges::find(devices, m_device.id, &Device::id); known != devices.end())
            m_device = *known;
        else if (!m_cuda.obstacle)
            throw InputError(Message("There is no GPU '%1'. `layerbench list backends` shows those that there are.")
                                 .arg(m_device.id));
    }

    /// A framework brings its own libraries, so it may have a GPU where our worker cannot start.
    GpuOutcome runWithoutCuda(const Obstacle& obstacle)
    {
        m_findings.say("The CUDA backend cannot run. " + reasonText(obstacle.reason));
        const bool mayHaveGpu = obstacle.reason.code != reasons::noDriver && obstacle.reason.code != reasons::noDevice;
        if (mayHaveGpu && isWanted(m_check.parts, GpuPart::Race) && !findRivals(m_check.stop).empty())
            return std::max(runParts({GpuPart::Race}),
                            isFault(obstacle.status) ? GpuOutcome::Failed : GpuOutcome::Incomplete);
        if (obstacle.status == Status::Cancelled)
            return GpuOutcome::Incomplete;
        m_findings.say("There is no GPU that can be checked.");
        return isFault(obstacle.status) ? GpuOutcome::Failed : GpuOutcome::Skipped;
    }

    static bool isWanted(const std::vector<GpuPart>& wanted, GpuPart part)
    {
        return wanted.empty() || std::ranges::count(wanted, part) > 0;
    }

    GpuOutcome runParts(const std::vector<GpuPart>& wanted)
    {
        m_findings.say(Message("Checking %1 %2%3")
                           .arg(m_device.id, m_device.name, m_device.isExclusive ? ", in exclusive-process mode" : ""));
        std::vector<GpuPart> parts;
        double shares = 0;
        for (std::size_t number = 0; number < gpuPartNames.names.size(); ++number) {
            if (const auto part = static_cast<GpuPart>(number); isWanted(wanted, part))
                shares += rowOf(parts.emplace_back(part)).share;
        }
        GpuOutcome worst = GpuOutcome::Skipped;
        std::vector<std::string> endings;
        for (const GpuPart part : parts) {
            const Part& row = rowOf(part);
            const Clock::time_point start = Clock::now();
            m_findings.say("");
            m_findings.say(Message("Part %1: %2").arg(gpuPartNames.of(part), row.title));
            const Seconds left = m_check.timeLimit - (start - m_start);
            const GpuOutcome outcome = attempt(row, Allowance(left * row.share / shares, m_check.stop));
            shares -= row.share;
            worst = std::max(worst, outcome);
            endings.push_back(
                Message("%1: %2, %3 s").arg(gpuPartNames.of(part), gpuOutcomeNames.of(outcome), secondsSince(start)));
        }
        m_findings.say("");
        for (const std::string& ending : endings)
            m_findings.say(ending);
        return worst;
    }

    GpuOutcome attempt(const Part& part, const Allowance& allowance)
    {
        try {
            return m_check.stop.stop_requested() ? GpuOutcome::Incomplete : (this->*part.run)(allowance);
        } catch (const std::exception& error) {
            sayInPart(error.what());
            return GpuOutcome::Failed;
        }
    }

    GpuOutcome checkLayers(const Allowance& allowance)
    {
        Selection selection = coverageSelection();
        if (!m_check.selection.layers.empty())
            selection.layers = m_check.selection.layers;
        selection.backends = {m_cuda.name};
        selection.modes = {"fused"};
        selection.dataTypes = m_cuda.description.dataTypes;
        return gpuOutcomeOf(runAndKeep("layers.json", selection, allowance));
    }

    GpuOutcome checkCases(const Allowance& allowance)
    {
        return watch(m_cuda.program, selfTestOfCases(allowance.time()), allowance.token());
    }

    GpuOutcome race(const Allowance& allowance)
    {
        Selection selection = m_check.selection;
        if (selection.layers.empty())
            selection.layers = coverageSelection().layers;
        selection.effort = Effort::Quick;
        selection.backends = findRivals(allowance.token());
        const bool hasRivals = !selection.backends.empty();
        bool hasBrokenRival = false;
        for (const BackendInfo& backend : m_workers.backends) {
            if (!needsPython(backend.name))
                continue;
            hasBrokenRival = hasBrokenRival || (backend.obstacle && isFault(backend.obstacle->status));
            const bool takesPart = std::ranges::count(selection.backends, backend.name) > 0;
            sayInPart(Message("%1: %2").arg(backendTitle(backend.name), takesPart ? backend.description.version
                                                                        : backend.obstacle
                                                                            ? reasonText(backend.obstacle->reason)
                                                                            : "It does not see this GPU."));
        }
        if (!m_cuda.obstacle)
            selection.backends.insert(selection.backends.begin(), m_cuda.name);
        const Report report = runAndKeep("race.json", selection, allowance);
        for (const std::string& line : rivalryLines(report))
            sayInPart(line);
        const GpuOutcome outcome = hasBrokenRival ? GpuOutcome::Failed : gpuOutcomeOf(report);
        return outcome == GpuOutcome::Passed && !hasRivals ? GpuOutcome::Skipped : outcome;
    }

    GpuOutcome compareWithBareLoops(const Allowance& allowance)
    {
        return watch(m_cuda.program, {"--self-test", "--only-times", QString::fromStdString(m_device.id)},
                     allowance.token());
    }

    GpuOutcome sanitize(const Allowance& allowance)
    {
        const QStringList folders = qEnvironmentVariable("PATH").split(u':', Qt::SkipEmptyParts)
                                    << "/usr/local/cuda/bin";
        const QString sanitizer = QStandardPaths::findExecutable("compute-sanitizer", folders);
        if (sanitizer.isEmpty()) {
            sayInPart("compute-sanitizer is not installed.");
            return GpuOutcome::Skipped;
        }
        const Clock::time_point start = Clock::now();
        GpuOutcome worst = GpuOutcome::Skipped;
        for (QStringList tools{"memcheck", "racecheck"}; !tools.empty(); tools.removeFirst()) {
            sayInPart(tools.front().toStdString() + ':');
            const Allowance own((allowance.time() - (Clock::now() - start)) / tools.size(), allowance.token());
            // Set-up tries calls that the libraries may refuse, which is no error.
            const QStringList options{
                "--tool",      tools.front(),        "--kernel-name", "kns=layerbench",   "--report-api-errors",
                "no",          "--target-processes", "all",           "--error-exitcode", "3",
                m_cuda.program};
            worst = std::max(worst, watch(sanitizer, options + selfTestOfCases(own.time()) << "--quick", own.token()));
        }
        return worst;
    }

    /// The frameworks that have this GPU.
    std::vector<std::string> findRivals(const std::stop_token& stop)
    {
        m_workers.addPythonBackends(
            discoverPythonBackends(m_workers.folder, m_check.interpreters, pythonBackendIds(), stop));
        std::vector<std::string> names;
        for (const BackendInfo& backend : m_workers.backends) {
            if (needsPython(backend.name) && !backend.obstacle &&
                std::ranges::count(backend.description.devices, m_device.id, &Device::id) > 0)
                names.push_back(backend.name);
        }
        return names;
    }

    Report runAndKeep(const std::string& file, Selection selection, const Allowance& allowance)
    {
        selection.devices = {m_device.id};
        RunOptions options{.stop = allowance.token()};
        // So that a case which hangs leaves time for others.
        options.limits.time = std::max<Seconds>(allowance.time() / 4, std::chrono::seconds(20));
        options.observer = [&, kept = Clock::now()](const Report& report, auto /*changed*/, const Progress&) mutable {
            if (secondsSince(kept) >= 15) {
                m_findings.keep(file, report);
                kept = Clock::now();
            }
        };
        Report report = runReport(planRun(std::move(selection), m_workers), m_workers, options);
        m_findings.keep(file, report);
        for (const std::string& line : contenderLines(report))
            sayInPart(line);
        return report;
    }

    /// The last tenth of the time is for the case that was begun last.
    QStringList selfTestOfCases(Seconds time) const
    {
        return {"--self-test", "--only-cases",
                QString("--seconds=%1").arg(std::max(1, static_cast<int>(0.9 * time.count()))),
                QString::fromStdString(m_device.id)};
    }

    /// Of the worker's self-test. Its status tells nothing of what was found before a stop, and where it is incomplete,
    /// compute-sanitizer passes that on in place of its own. That tool has only its printed lines to go by.
    GpuOutcome watch(const QString& program, QStringList arguments, const std::stop_token& stop)
    {
        static const QRegularExpression sanitizersFault(
            "^=+ (Invalid|Error: (Race|Potential)|(ERROR|RACECHECK) SUMMARY: [1-9])");
        QTemporaryFile outcomes;
        if (outcomes.open())
            arguments << QString::fromUtf8(QByteArrayView(outcomeFileOption)) + outcomes.fileName();
        bool hasFault = false;
        bool isRefused = false;
        const std::optional<int> status = runWatched(program, arguments, stop, [&](const std::string& line) {
            hasFault = hasFault || QString::fromStdString(line).contains(sanitizersFault);
            isRefused = isRefused || line.starts_with("========= Error: Device not supported");
            sayInPart(line);
        });
        if (isRefused)
            return GpuOutcome::Skipped;
        if (!status)
            sayInPart("It was stopped here.");
        const QByteArrayList names = outcomes.isOpen() ? outcomes.readAll().split('\n') : QByteArrayList();
        const auto has = [&](GpuOutcome outcome) { return names.contains(gpuOutcomeNames.of(outcome).c_str()); };
        if (hasFault || has(GpuOutcome::Failed))
            return GpuOutcome::Failed;
        if (!status || (status == 1 && has(GpuOutcome::Incomplete)))
            return GpuOutcome::Incomplete;
        return status == 0 ? GpuOutcome::Passed : GpuOutcome::Failed;
    }

    void sayInPart(const std::string& line) { m_findings.say("  " + line); }

    Clock::time_point m_start = Clock::now();
    const GpuCheck& m_check;
    Findings& m_findings;
    Workers m_workers;
    BackendInfo m_cuda;
    Device m_device;
};

} // namespace

GpuOutcome checkGpu(const GpuCheck& check, Findings& findings)
{
    const EnglishScope forAFile;
    return GpuChecker(check, findings).run();
}

} // namespace layerbench
