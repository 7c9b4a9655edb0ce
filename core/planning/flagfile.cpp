#include "core/planning/flagfile.h"

#include "core/host/files.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/workloads.h"
#include "core/text/strings.h"

#include <QDir>
#include <QRegularExpression>

namespace layerbench {

std::string flagfileText(const Report& report, const Result& result)
{
    std::string text = "# layerbench run --flagfile FILE repeats this measurement.\n";
    for (const auto& [flag, values] : flagsFor(report, result)) {
        // The file may go to a machine with other CPUs.
        if (flag != "cpus" && flag != "profile")
            text += "--" + flag +
                    (values.empty() ? "" : '=' + singleLine(flag == "model" ? "../model.json" : joined(values, ","))) +
                    '\n';
    }
    return text;
}

QStringList readFlagfile(const QString& path)
{
    static const QRegularExpression pattern(R"(^--?([\w-]+)(?:[=\s]\s*(.*))?$)");
    static const QStringList code{"python", "worker", "function", "param", QString::fromStdString(onnxBackend().id)};
    static const QStringList allowed{"backends", "batch",   "breakdown", "cache",      "case",        "check-only",
                                     "cpus",     "devices", "dtypes",    "effort",     "input-shape", "known-layers",
                                     "layers",   "model",   "modes",     "optimizers", "passes",      "shapes",
                                     "suite",    "tag",     "threads",   "dim",        "input",       "weights"};
    QStringList words;
    for (const QString& untrimmed : QString::fromStdString(readTextFile(path)).replace(u'\r', u'\n').split(u'\n')) {
        const QString line = untrimmed.trimmed();
        if (line.isEmpty() || line.startsWith(u'#'))
            continue;
        const QRegularExpressionMatch match = pattern.match(line);
        const QString flag = match.captured(1);
        QString value = match.captured(2);
        const std::optional<FileKind> kind = flag == "model" ? modelKindOf(value) : std::nullopt;
        if (code.contains(flag) || (kind && traitsOf(kind->kind).holdsCode)) {
            failToRead(
                path,
                translate("Flagfiles",
                          "It is refused, since --%1 names a program or a function to run. Only the command line may.")
                    .arg(flag.toStdString()));
        }
        if (!allowed.contains(flag)) {
            failToRead(path, translate("Flagfiles", "'%1' is none of the flags that say what to measure.")
                                 .arg(singleLine(line.left(80).toStdString())));
        }
        if (const qsizetype start = value.indexOf(u'=') + 1; flag == "input")
            value = value.left(start) + QFileInfo(path).dir().filePath(value.mid(start));
        if (const QString beside = QFileInfo(path).dir().filePath(value);
            (flag == "model" || flag == "suite") &&
            (value.contains(u'.') || value.contains(u'/') || QFileInfo(beside).isFile()))
            value = beside;
        words << "--" + flag + (match.hasCaptured(2) ? u'=' + value : QString());
    }
    if (words.empty())
        failToRead(path, translate("Flagfiles", "It holds no flags.").text());
    return words;
}

} // namespace layerbench
