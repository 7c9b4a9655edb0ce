/// A made-up folder of burnbench's files, with names that markup would swallow.
#pragma once

#include "core/host/files.h"
#include "core/text/json.h"

#include <QDir>

namespace layerbench::testing {

inline const QStringList awkwardNames{"<img src=x>", "=1+1", "a|b", "50%_x"};

/// Each of `awkwardNames` on two backends, taking about `milliseconds`; and one file that is no report.
inline void writeBurnbenchFolder(const QString& folder, int milliseconds = 1)
{
    QDir().mkpath(folder);
    int count = 0;
    for (const QString& name : awkwardNames) {
        for (const auto& [feature, backend] : {std::pair{"wgpu-fusion", "fusion<jit<wgpu>>"}, {"cpu", "ndarray"}}) {
            const int nanoseconds = milliseconds * (1'000'000 + 100'000 * count);
            const Json record{{"name", name.toStdString()},
                              {"feature", feature},
                              {"backend", backend},
                              {"device", "Default"},
                              {"shapes", {{2, 3}}},
                              {"timestamp", 1'700'000'000'000},
                              {"mean", nanoseconds / 1000},
                              {"median", nanoseconds / 1000},
                              {"min", nanoseconds / 1000},
                              {"max", nanoseconds / 1000},
                              {"rawDurations", Json::array({{{"secs", 0}, {"nanos", nanoseconds}}})}};
            writeFile(folder + QString("/bench_%1.json").arg(count++), jsonText(record));
        }
    }
    writeFile(folder + "/notes.txt", "Remember the milk.");
}

} // namespace layerbench::testing
