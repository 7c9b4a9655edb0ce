/// Made-up reports for the chart tests, the same every time.
#pragma once

#include "app/charts/kinds/chart_kinds.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/data/sources.h"

#include <cmath>
#include <numeric>
#include <random>

namespace layerbench {

inline Result timedResult(const std::string& caseText, const std::string& backend, const Samples& samples,
                          Pass pass = Pass::Forward)
{
    Result result{.caseText = caseText,
                  .layer = caseText.substr(0, caseText.find_first_of("(@")),
                  .pass = pass,
                  .contender = {backend},
                  .status = Status::Ok,
                  .rounds = {samples}};
    result.stats = summarize(result.rounds);
    return result;
}

/// It keeps its samples, as a wrong result may.
inline Result failedResult(const std::string& caseText, const std::string& backend, Status status)
{
    Result result = timedResult(caseText, backend, {1, 1});
    result.status = status;
    return result;
}

struct ExampleSize
{
    int cases = 12;
    int contenders = 2;
    int samples = 20;
    bool bothPasses = false;
};

inline std::string exampleCase(int index)
{
    static const std::array texts{"Conv2D(filters=64, kernel_size=3, padding=same)@8x56x56x64",
                                  "MultiHeadAttention(num_heads=12, key_dim=64)@1x128x768",
                                  "MatMul@1024x1024,1024x1024",
                                  "Unary(op=gelu)@8x128x3072",
                                  "Dense(units=256)@32x256",
                                  "LayerNormalization@8x128x768",
                                  "LSTM(units=128)@16x32x128",
                                  "Softmax@8x12x128x128",
                                  "MaxPooling2D(pool_size=2)@8x56x56x64",
                                  "Embedding(input_dim=30000, output_dim=768)@8x128",
                                  "BatchNormalization@8x56x56x64",
                                  "DepthwiseConv2D(kernel_size=3, padding=same)@8x56x56x128"};
    std::string text = texts.at(index % texts.size());
    if (index >= std::ssize(texts))
        text.insert(text.find_first_of("(@"), std::to_string(index / texts.size()));
    return text;
}

inline Status exampleStatus(std::size_t index)
{
    if (index % 10 != 9)
        return Status::Ok;
    return index % 20 == 9 ? Status::Unsupported : Status::Wrong;
}

/// Times span about 10,000x. Of larger reports, a few results are unsupported or wrong.
inline Report exampleReport(ExampleSize size)
{
    static const std::array backends{"onednn", "eigen", "cuda", "jax", "torch", "tensorflow"};
    Report report{.date = "2026-03-04T05:06:07Z", .programVersion = "1.0"};
    report.machine = {.processor = "Example CPU", .system = "Linux", .logicalCores = 8};
    std::mt19937 random(7);
    std::uniform_real_distribution<double> share;
    std::lognormal_distribution<double> noise(-3, 0.7);
    for (int index = 0; index < size.cases * (size.bothPasses ? 2 : 1); ++index) {
        const Pass pass = size.bothPasses && index % 2 == 1 ? Pass::Backward : Pass::Forward;
        const double scale = 1000 * std::pow(10000, size.cases == 1 ? 0.1 * index : share(random));
        for (int contender = 0; contender < size.contenders; ++contender) {
            const double typical = scale * (1 + share(random));
            Samples samples(size.samples);
            for (double& sample : samples)
                sample = typical * (1 + noise(random));
            Result result = timedResult(exampleCase(size.bothPasses ? index / 2 : index),
                                        backends.at(contender % backends.size()), samples, pass);
            result.contender.threads = contender < std::ssize(backends) ? 1 : 8;
            result.status = exampleStatus(report.results.size());
            report.results.push_back(result);
        }
    }
    return report;
}

/// Deals each result's samples out to rounds of equal length.
inline Report inRounds(Report report, std::size_t count)
{
    for (Result& result : report.results) {
        const Samples samples = allSamples(result.rounds);
        result.rounds.assign(count, {});
        for (std::size_t index = 0; index < samples.size(); ++index)
            result.rounds[index * count / samples.size()].push_back(samples[index]);
    }
    return report;
}

/// As another tool gives it: no layer, no pass and no samples.
inline Result importedResult(const std::string& name, const std::string& backend, std::optional<Summary> stats)
{
    Result result{.caseText = name,
                  .kind = WorkloadKind::Imported,
                  .pass = Pass::Unstated,
                  .contender = unstatedContender(),
                  .status = Status::Ok,
                  .stats = stats,
                  .importedFrom = "example"};
    result.contender.backend = backend;
    return result;
}

inline Report asSources(Report server, Report laptop)
{
    server.name = "server";
    laptop.name = "laptop";
    return combined({std::move(server), std::move(laptop)});
}

/// The report as "server", and as "laptop" with times from about a third to three times those, and a few crashes.
inline Report twoSources(const Report& server)
{
    Report laptop = server;
    laptop.machine.processor = "Other CPU";
    laptop.date = "2026-05-06T00:00:00Z";
    for (std::size_t index = 0; index < laptop.results.size(); ++index) {
        Result& result = laptop.results[index];
        const double factor = std::exp(1.1 * std::pow(std::sin(1.7 * static_cast<double>(index + 1)), 3));
        for (Samples& round : result.rounds) {
            for (double& sample : round)
                sample *= factor;
        }
        result.stats = summarize(result.rounds);
        if (index % 17 == 6)
            result.status = Status::Crashed;
    }
    return asSources(server, laptop);
}

inline Roof exampleRoof(int threads)
{
    const double scale = 1e9 * threads;
    return {"cpu",
            threads,
            100 * scale,
            {{"L1", 48e3, 250 * scale},
             {"L2", 2e6, 80 * scale},
             {"L3", 32e6, 22 * scale},
             {"DRAM", 0, 12e9 * std::sqrt(threads)}}};
}

/// Adds a roof per thread count, and to each result a cost that keeps it below.
inline Report withRoofs(Report report)
{
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        Result& result = report.results[index];
        if (!findRoof(report.roofs, "cpu", result.contender.threads))
            report.roofs.push_back(exampleRoof(result.contender.threads));
        const double intensity = 0.1 * std::pow(1.2, result.caseText.size() * 7 % 43);
        const double flops = std::min(100.0, 20 * intensity) * result.contender.threads * result.stats->median *
                             (0.2 + 0.11 * (index % 7));
        result.cost = {flops, flops / intensity};
    }
    return report;
}

inline ChartData chartOf(const Report& report, const ChartOptions& options = {})
{
    std::vector<std::size_t> all(report.results.size());
    std::iota(all.begin(), all.end(), 0);
    return makeChartData(ResultRows(report), all, options);
}

} // namespace layerbench
