/// Made-up nightly reports, the same every time.
#pragma once

#include "core/host/files.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "tests/report/made_up_results.h"

#include <QDate>
#include <QDir>

#include <random>

namespace layerbench::testing {

inline void scaleTimes(Result& result, double factor)
{
    for (Samples& round : result.rounds) {
        for (double& time : round)
            time *= factor;
    }
    result.summarizeRounds();
}

/// Copies of a report, one a day from 2026-03-01 on, with 1% of noise. From night `slowFrom` on, the first result takes
/// 1.5 times as long, and oneDNN has version 3.13 in place of 3.12. The tag `release` counts from v1.0 up.
inline std::vector<Report> nightsOf(const Report& model, int count, int slowFrom)
{
    std::mt19937 random(1);
    std::uniform_real_distribution noise(0.983, 1.017);
    std::vector<Report> nights(count, model);
    for (int night = 0; night < count; ++night) {
        Report& report = nights[night];
        report.name = Message("night%1").arg(night);
        report.date = QDate(2026, 3, 1).addDays(night).toString(Qt::ISODate).toStdString() + "T02:00:00Z";
        report.tags["release"] = Message("v1.%1").arg(night);
        report.backends["onednn"]["version"] = night < slowFrom ? "3.12" : "3.13";
        for (Result& result : report.results)
            scaleTimes(result, noise(random) * (night >= slowFrom && &result == report.results.data() ? 1.5 : 1));
    }
    return nights;
}

/// Twenty nights of one case on oneDNN and Eigen. oneDNN slows on 2026-03-11, which is release v1.10.
inline std::vector<Report> twentyNights(const std::string& caseText = "A@1")
{
    return nightsOf({.machine = {.host = "anvil", .processor = "Quick 9"},
                     .results = {timedAt("onednn", 1000, caseText), timedAt("eigen", 2000, caseText)}},
                    20, 10);
}

/// Gives the folder.
inline QString writeNights(const QString& folder, const std::vector<Report>& nights)
{
    QDir().mkpath(folder);
    for (const Report& night : nights)
        writeFile(folder + u'/' + QString::fromStdString(night.name) + ".json", reportText(night));
    return folder;
}

} // namespace layerbench::testing
